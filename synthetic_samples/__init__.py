"""Small PDFs for each rule: one that triggers it, and a sound look-alike that must not.

`recipes/<rule_name>.py` defines `faulty()` and `sound()`, each giving a document or its bytes.
Its `OPTIONS`, if any, are what both must be checked with.
A rule of `verify` also has `OUTPUT` and `SOUND_OUTPUT`: what a converter made of each.
`python -m synthetic_samples` writes them out as `<rule-name>.pdf` and `<rule-name>.sound.pdf`.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from synthetic_samples import recipes
from synthetic_samples.typeset import to_bytes

FOLDER = Path(__file__).parent


def generate() -> Iterator[tuple[str, bytes]]:
    """Each sample's file name and content."""
    for module in pkgutil.iter_modules(recipes.__path__):
        recipe = importlib.import_module(f"{recipes.__name__}.{module.name}")
        rule = module.name.replace("_", "-")
        for name, make in ((f"{rule}.pdf", recipe.faulty), (f"{rule}.sound.pdf", recipe.sound)):
            made = make()
            yield name, made if isinstance(made, bytes) else to_bytes(made)
