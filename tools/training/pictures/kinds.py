"""The sources of the pictures that teach a document from a figure or a photograph."""

import random
from collections.abc import Callable
from functools import partial

import scenes
from browser import application, key_tables, pasted_passage, pasted_table, statement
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
from figures import diagram, flow_chart, logo, poster, terminal, web_page, window
from materials import Placed, invented, screenshot
from photographs import dithered, ornament, still_life, street

from textlayer.evidence.ink.picture_kind import Kind

# Each source's kind, and how many pictures it gives to training.
SOURCES: dict[str, tuple[Kind, Callable[[random.Random, bool], Placed], int]] = {
    "typeset": (Kind.DOCUMENT, typeset, 400),
    "office page": (Kind.DOCUMENT, office_page, 2500),
    "pasted table": (Kind.DOCUMENT, pasted_table, 1200),
    "key tables": (Kind.DOCUMENT, key_tables, 450),
    "statement": (Kind.DOCUMENT, statement, 600),
    "pasted passage": (Kind.DOCUMENT, pasted_passage, 250),
    "styled table": (Kind.DOCUMENT, styled_table, 400),
    "dark table": (Kind.DOCUMENT, dark_table, 250),
    "boxed form": (Kind.DOCUMENT, boxed_form, 350),
    "bullet slide": (Kind.DOCUMENT, bullet_slide, 200),
    "heading": (Kind.DOCUMENT, heading, 200),
    "wordy table": (Kind.DOCUMENT, wordy_table, 300),
    "report": (Kind.DOCUMENT, report, 300),
    "listing": (Kind.DOCUMENT, partial(terminal, printed=True), 450),
    "illustrated page": (Kind.DOCUMENT, illustrated, 200),
    "scan": (Kind.DOCUMENT, scanned, 700),
    **{each.__name__: (Kind.DOCUMENT, partial(invented, each), 70) for each in scenes.RUNNING_TEXT},
    "screenshot": (Kind.FIGURE, screenshot, 4000),
    "application": (Kind.FIGURE, application, 1500),
    "window": (Kind.FIGURE, window, 1000),
    "flow chart": (Kind.FIGURE, flow_chart, 400),
    "web page": (Kind.FIGURE, web_page, 350),
    "terminal": (Kind.FIGURE, terminal, 1300),
    "logo": (Kind.FIGURE, logo, 400),
    "diagram": (Kind.FIGURE, diagram, 250),
    "poster": (Kind.FIGURE, poster, 150),
    **{each.__name__: (Kind.FIGURE, partial(invented, each), 250) for each in scenes.FIGURES},
    "street": (Kind.PHOTOGRAPH, street, 300),
    "still life": (Kind.PHOTOGRAPH, still_life, 150),
    "dithered": (Kind.PHOTOGRAPH, dithered, 250),
    "ornament": (Kind.PHOTOGRAPH, ornament, 150),
}  # fmt: skip
