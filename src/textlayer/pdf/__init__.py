"""The only code that touches PyMuPDF and fontTools. It turns a file into facts."""

import os
import sys

# PyMuPDF can load ONNX Runtime, which sends usage data unless this is set first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import pymupdf

pymupdf.set_messages(stream=sys.stderr)
pymupdf.TOOLS.mupdf_display_errors(False)
pymupdf.TOOLS.mupdf_display_warnings(False)
# Colour management is slow to set up, and grey levels are all that the checks compare.
pymupdf.mupdf.fz_disable_icc()
# PyMuPDF drops a message that quotes bytes which are not UTF-8, and would then raise TypeError.
for _error in pymupdf.mupdf.FzErrorBase.__subclasses__():
    _error.__init__.__defaults__ = ("",)
