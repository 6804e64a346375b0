"""The sources of the pictures that teach a document from a figure or a photograph."""

import random
from collections.abc import Callable
from functools import partial

import scenes
from documents import (
    boxed_form,
    bullet_slide,
    dark_table,
    heading,
    illustrated,
    office_page,
    report,
    scanned,
    styled_table,
    typeset,
    wordy_table,
)
from figures import diagram, flat_window, flow_chart, logo, poster, terminal, web_page, window
from materials import Placed, invented, screenshot
from photographs import dithered, ornament, still_life, street

from textlayer.evidence.ink.picture_kind import Kind

# Each source's kind, and how many pictures it gives to training.
SOURCES: dict[str, tuple[Kind, Callable[[random.Random, bool], Placed], int]] = {
    "typeset": (Kind.DOCUMENT, typeset, 600),
    "office page": (Kind.DOCUMENT, office_page, 1200),
    "styled table": (Kind.DOCUMENT, styled_table, 700),
    "dark table": (Kind.DOCUMENT, dark_table, 250),
    "boxed form": (Kind.DOCUMENT, boxed_form, 350),
    "bullet slide": (Kind.DOCUMENT, bullet_slide, 200),
    "heading": (Kind.DOCUMENT, heading, 200),
    "wordy table": (Kind.DOCUMENT, wordy_table, 300),
    "report": (Kind.DOCUMENT, report, 450),
    "listing": (Kind.DOCUMENT, partial(terminal, printed=True), 150),
    "illustrated page": (Kind.DOCUMENT, illustrated, 200),
    "scan": (Kind.DOCUMENT, scanned, 300),
    **{each.__name__: (Kind.DOCUMENT, partial(invented, each), 70) for each in scenes.RUNNING_TEXT},
    "screenshot": (Kind.FIGURE, screenshot, 2200),
    "window": (Kind.FIGURE, window, 300),
    "flat window": (Kind.FIGURE, flat_window, 400),
    "flow chart": (Kind.FIGURE, flow_chart, 400),
    "web page": (Kind.FIGURE, web_page, 350),
    "terminal": (Kind.FIGURE, terminal, 500),
    "logo": (Kind.FIGURE, logo, 400),
    "diagram": (Kind.FIGURE, diagram, 250),
    "poster": (Kind.FIGURE, poster, 150),
    **{each.__name__: (Kind.FIGURE, partial(invented, each), 80) for each in scenes.FIGURES},
    "street": (Kind.PHOTOGRAPH, street, 300),
    "still life": (Kind.PHOTOGRAPH, still_life, 150),
    "dithered": (Kind.PHOTOGRAPH, dithered, 250),
    "ornament": (Kind.PHOTOGRAPH, ornament, 150),
}  # fmt: skip
