"""Says, page by page, whether a PDF's text layer can be trusted, why not, and what to do."""

# The names are listed in public.py. They load on first use, so that the command can start a
# worker before it imports anything else.

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textlayer.public import *  # noqa: F403
else:

    def __getattr__(name):
        if name not in __dir__():
            raise AttributeError(f"module 'textlayer' has no attribute {name!r}")
        return getattr(importlib.import_module("textlayer.public"), name)

    def __dir__():
        return ["__all__", *importlib.import_module("textlayer.public").__all__]
