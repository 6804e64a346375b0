from collections.abc import Iterator

import numpy as np

from textlayer.config.settings import Settings
from textlayer.evidence.characters import mask_of
from textlayer.evidence.excerpts import excerpt
from textlayer.evidence.hidden.text import unseen_text
from textlayer.model.findings import Action, Blame, Finding, Severity
from textlayer.model.glyphs import Mask
from textlayer.model.ocr import Fit, Reading
from textlayer.model.page import Page
from textlayer.model.preflight import Topic
from textlayer.model.wording import percent
from textlayer.rules._glyph_findings import share_of_page
from textlayer.rules._rule import Rule

_MESSAGES = {
    Fit.DOUBLED: "The OCR layer is doubled: {share} of the words sampled are said twice.",
    Fit.SHIFTED: "The OCR layer has the right words, but lies {shift:.0f} points off them.",
    Fit.ELSEWHERE: "The OCR layer has words from the picture, but in a layout of its own, so its "
    "letters were not checked.",
    Fit.PARTIAL: "The OCR layer leaves out about {share} of the page's cells and lines.",
    Fit.MISREAD: "The OCR layer misreads letters in {share} of its words or more.",
    Fit.NOISY: "The OCR layer is noisy: {share} of the words sampled do not match the picture.",
    Fit.UNCONFIRMED: "The OCR layer reads as words, but they could not be matched to the picture.",
    Fit.RUBBISH: "The OCR layer is rubbish: {share} of the words sampled do not match the picture. "
    "The scan may be upside down, handwritten or in another script.",
    Fit.UNRELATED: "The OCR layer does not match the picture. It may be turned, in the wrong "
    "script, or from another page.",
}
_GIVES_WRONG_TEXT = (Fit.DOUBLED, Fit.PARTIAL, Fit.MISREAD, Fit.RUBBISH, Fit.UNRELATED)


def _check(page: Page, settings: Settings) -> Iterator[Finding]:
    unseen = unseen_text(page)
    if unseen and unseen.layer and unseen.layer.reading.fit is not Fit.SOUND:
        yield _finding(page, unseen.layer.placements, unseen.layer.reading, settings)
    elif unseen and unseen.echo.any():
        yield _finding(page, unseen.echo, Reading(Fit.DOUBLED, 1), settings)


def _finding(page: Page, layer: Mask, reading: Reading, settings: Settings) -> Finding:
    share = round(reading.share * share_of_page(page, layer), 4)
    # OCR of a figure's labels is often poor, and labels are not running text. So the limit is
    # that for missing text: the words in the picture are not to be had.
    limit = settings.thresholds.missing_share
    fails = reading.fit in _GIVES_WRONG_TEXT and share >= limit
    faulty = mask_of(page, np.concatenate(reading.faulty)) if reading.faulty else layer
    quoted = excerpt(page, faulty)
    return RULE.finding(
        Severity.ERROR if fails else Severity.WARNING,
        _MESSAGES[reading.fit].format(share=percent(reading.share), shift=reading.shift),
        boxes=(reading.box,) if reading.box else quoted.boxes,
        sample=None if reading.box else quoted.sample,
        share=share,
        value=share,
        threshold=limit,
    )


RULE = Rule(
    name="bad-ocr-layer",
    summary="The page is a picture, and the OCR text behind it does not match.",
    why="Extractors give the OCR text and report no error, and OCR tools skip the page because "
    "it has text already.",
    remedy="Replace the layer: run OCR again, with the page upright and in the right language. "
    "Handwriting has to be typed out.",
    action=Action.OCR,
    blame=Blame.FILE,
    topic=Topic.CHARACTERS,
    symptom="The page is a scan, and copying its text gives wrong words.",
    check_page=_check,
)
