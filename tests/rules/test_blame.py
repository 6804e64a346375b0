"""Holds each rule's blame against real extractors.

A fault of the file's shows in all of them. One that depends on the extractor shows in some, while
another, or the setting that the remedy names, gives the right text.
"""

import io
import shutil
import subprocess
from unicodedata import normalize

import pymupdf
import pypdf
import pypdfium2
import pytest
from pdfminer.high_level import extract_text
from pdfminer.layout import LAParams
from support import check, findings, sample

from synthetic_samples.lettering import ARABIC, CHINESE, HEBREW, HINDI, RUSSIAN
from synthetic_samples.typeset import new_document

EXTRACTORS = {
    "MuPDF": lambda pdf, page: pymupdf.open(stream=pdf)[page].get_text(),
    "pdfminer.six": lambda pdf, page: extract_text(io.BytesIO(pdf), page_numbers=[page]),
    "pypdf": lambda pdf, page: pypdf.PdfReader(io.BytesIO(pdf)).pages[page].extract_text(),
    "pypdfium2": lambda pdf, page: pypdfium2.PdfDocument(pdf)[page].get_textpage().get_text_range(),
}


def those_that_give(shown, pdf, page=0):
    return {name for name, extract in EXTRACTORS.items() if shown in extract(pdf, page)}


def blamed(rule):
    """The sample's bytes, and whom the rule blames for it."""
    pdf = sample(rule).read_bytes()
    return pdf, {finding.blame for finding in findings(check(pdf), rule)}


@pytest.mark.parametrize(
    ("rule", "shown"),
    [
        ("unmapped-characters", "harbour"),
        ("private-use-characters", "harbour"),
        ("mojibake", RUSSIAN[:13]),
        ("legacy-font", "कीमत"),
        ("lost-ligatures", "first"),
        ("cjk-radicals", CHINESE[16:20]),
        ("stretched-letters", "الساعة"),
        ("broken-clusters", HINDI[:4]),
        ("soft-hyphens", "-12"),
        ("characters-as-spaces", "later."),
    ],
)
def test_every_extractor_meets_a_fault_of_the_files(rule, shown):
    pdf, blames = blamed(rule)
    page = 1 if rule == "unmapped-characters" else 0
    assert blames == {"file"}
    assert all(len(extract(pdf, page)) > len(shown) for extract in EXTRACTORS.values())
    assert those_that_give(shown, pdf, page) == set()


@pytest.mark.parametrize(
    ("rule", "shown", "right"),
    [
        ("reversed-text", HEBREW[:9], "pdfminer.six"),
        ("swapped-lam-alef", "ثلاثين", "pypdf"),
        ("presentation-forms", ARABIC[:9], "pypdfium2"),
        ("actual-text-conflict", "150 crowns", "pdfminer.six"),
        ("actual-text-conflict", "150 crowns", "pypdf"),
        ("extra-spaces", "harbour office", "pypdf"),
        ("reading-order", "seven on\nweekdays", "pdfminer.six"),
    ],
)
def test_another_extractor_escapes_the_fault(rule, shown, right):
    pdf, blames = blamed(rule)
    assert blames == {"extractor"}
    assert right in those_that_give(shown, pdf)
    assert "MuPDF" not in those_that_give(shown, pdf)


def test_a_lower_threshold_restores_missing_spaces():
    pdf, blames = blamed("missing-spaces")
    assert blames == {"extractor"}
    assert not those_that_give("harbour office", pdf)
    assert "harbour office" in extract_text(io.BytesIO(pdf), laparams=LAParams(word_margin=0.05))


@pytest.mark.integration
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize(
    ("rule", "shown"), [("doubled-text", "kiosk"), ("detached-accents", "départ")]
)
def test_poppler_escapes_what_the_others_do_not(rule, shown):
    pdf, blames = blamed(rule)
    poppler = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    assert blames == {"extractor"}
    assert normalize("NFC", poppler.stdout.decode()).count(shown) == 1
    assert all(extract(pdf, 0).count(shown) != 1 for extract in EXTRACTORS.values())


def test_sound_right_to_left_text_depends_on_the_extractor():
    pdf = sample("reversed-text.sound").read_bytes()
    assert findings(check(pdf), "extractor-dependent")
    assert those_that_give(HEBREW[:9], pdf) == set(EXTRACTORS) - {"pdfminer.six"}


def test_a_cjk_collection_depends_on_the_extractor():
    document = new_document()
    # In Adobe-Japan1, the hiragana a and i have the CIDs 843 and 845.
    document[0].insert_text((72, 72), chr(843) + chr(845), fontname="japan")
    document.xref_set_key(document[0].get_fonts()[0][0], "Encoding", "/Identity-H")
    pdf = document.tobytes()
    assert findings(check(pdf), "extractor-dependent")
    assert those_that_give("あい", pdf) == set(EXTRACTORS) - {"pypdf"}
