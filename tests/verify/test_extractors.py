"""`--extractor`, with the real libraries."""

import json
import re
import shutil
import time
from pathlib import Path

import pymupdf
import pytest
from support import HANG_SECONDS, check, findings, flowed, sample

import textlayer
from synthetic_samples.lettering import HEBREW, Pen, from_the_left
from synthetic_samples.recipes import extractor_fault, failed_redaction
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, prose, scan_of, to_bytes

LIBRARIES = ["pymupdf", "pdfium", "pypdf", "pdfminer", "pdfplumber"]
EVERY = [*LIBRARIES, pytest.param("pdftotext", marks=pytest.mark.integration)]


@pytest.fixture(scope="module")
def mixed():
    """A sound page, one that pypdf cannot read, and a scan."""
    document = book(1)
    document.insert_pdf(extractor_fault.faulty())
    document.insert_pdf(scan_of(prose()))
    return to_bytes(document)


@pytest.mark.parametrize("name", EVERY)
def test_sound_pages_pass_with_each_extractor(name):
    locked = book(3).tobytes(encryption=pymupdf.PDF_ENCRYPT_RC4_128, user_pw="key")
    report = check(locked, extractor=name, password="key", pages="2-3")
    assert report.verdict == "pass"
    assert report.extractors == (textlayer.ExtractorReport(name, 2, 0, 0),)


def test_the_blame_is_the_extractors_and_the_advice_is_to_switch(mixed):
    report = check(mixed, extractor="pypdf")
    assert [(page.action, page.switch_to) for page in report.pages] == [
        ("extract", None),
        ("review", "pymupdf"),
        ("ocr", None),
    ]
    (finding,) = findings(report, "extractor-fault")
    assert (finding.severity, finding.blame) == ("error", "extractor")
    assert "--pages 3" in report.ocr_command


def test_a_warning_about_other_extractors_goes():
    pdf = sample("extractor-fault")
    assert textlayer.check(pdf).verdict == "warn"
    assert textlayer.check(pdf, extractor="pymupdf").verdict == "pass"


@pytest.mark.parametrize("rule", ["reversed-text", "actual-text-conflict"])
def test_mupdfs_fault_stays_only_for_an_extractor_that_has_it(rule):
    pdf = sample(rule)
    assert findings(textlayer.check(pdf, extractor="pymupdf"), rule)
    assert textlayer.check(pdf, extractor="pdfminer").verdict == "pass"


def test_a_wrong_map_does_not_touch_an_extractor_that_reads_past_it():
    pdf = sample("wrong-digits")
    right = pymupdf.open(sample("wrong-digits.sound"))[0].get_text()
    assert textlayer.check(pdf, extractor=lambda _: [right]).verdict == "pass"
    assert textlayer.check(pdf, extractor="pypdf").pages[0].action == "ocr"


def test_a_small_fault_of_the_file_is_not_laid_on_the_extractor():
    report = textlayer.check(sample("lost-ligatures"), extractor="pymupdf")
    assert [finding.rule for finding in report.pages[0].findings] == ["lost-ligatures"]


def test_doubled_text_stays_only_for_an_extractor_that_doubles_it():
    pdf = sample("doubled-text")
    assert findings(textlayer.check(pdf, extractor="pypdf"), "doubled-text")
    assert textlayer.check(pdf, extractor=lambda _: [PROSE]).verdict == "pass"


def test_right_to_left_text_in_drawing_order_fails():
    (finding,) = findings(
        check(Pen("hebrew").write(from_the_left(HEBREW)), extractor="pdfminer"), "extractor-fault"
    )
    assert (finding.severity, "backwards" in finding.message) == ("error", True)


def test_right_to_left_words_from_last_to_first_fail():
    pdf = to_bytes(Pen("hebrew").write(from_the_left(HEBREW)))
    lines = pymupdf.open(stream=pdf)[0].get_text().splitlines()
    turned = "\n".join(" ".join(reversed(line.split())) for line in lines)
    assert check(pdf, extractor=lambda _: ["\n".join(lines)]).verdict == "pass"
    assert check(pdf, extractor=lambda _: [turned]).verdict == "fail"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (PROSE.replace(" ", "\n"), "pass"),
        (PROSE.replace("45", "4 5"), "warn"),
        (PROSE.replace("45", "54"), "fail"),
        (PROSE.replace(" ", ""), "fail"),
        (PROSE.replace("e", "(cid:72)"), "fail"),
        (PROSE[:200], "fail"),
        (None, "fail"),
    ],
    ids=range(7),
)
def test_a_function_of_ones_own(text, verdict):
    assert check(prose(), extractor=lambda path: [text] * path.is_file()).verdict == verdict


def test_the_cells_of_a_table_that_run_together_fail():
    cells = " ".join(f"L {size} H {size + 15}" for size in range(50, 250, 10))
    assert check(prose(cells), extractor=lambda _: [cells.replace(" ", "")]).verdict == "fail"


def test_a_crash_fails_the_page_and_quotes_nothing():
    def pages(path):
        yield story(1)
        raise KeyError("a secret word")

    report = check(book(2), extractor=pages)
    assert [page.verdict for page in report.pages] == ["pass", "fail"]
    assert "KeyError" in report.pages[1].findings[0].message
    assert "secret" not in repr(report)


@pytest.mark.integration
def test_an_extractor_that_hangs_is_stopped_by_the_time_limit():
    settings = textlayer.Settings(limits=textlayer.Limits(page_seconds=HANG_SECONDS))
    report = check(prose(), extractor=lambda _: time.sleep(600), settings=settings)
    assert (report.verdict, report.error_code) == ("error", "timeout")


def test_covered_words_are_not_quoted_from_the_extractors_text():
    text = f"{failed_redaction.SECRET} (cid:3)"
    report = check(failed_redaction.faulty(), extractor=lambda _: [text])
    assert findings(report, "extractor-fault")
    assert "yellow" not in repr(report)


def test_all_gives_a_table_and_one_recommendation(cli, save, mixed):
    done = cli("check", "--extractor", "all", "-o", "r.jsonl", "--no-content", save("a.pdf", mixed))
    assert "pymupdf 2 0 1" in flowed(done.stdout)
    assert "pypdf 1 0 2" in flowed(done.stdout)
    assert "Use pymupdf." in flowed(done.stdout)
    report = json.loads(save("b", b"").with_name("r.jsonl").read_text())
    assert report["recommended_extractor"] == "pymupdf"


def test_the_config_names_it_and_verify_is_not_affected(save):
    settings = textlayer.load_settings(save("textlayer.toml", b'extractor = "PyPDF"'))
    pdf = sample("extractor-fault")
    assert textlayer.check(pdf, settings=settings).verdict == "fail"
    assert textlayer.verify(pdf, text=PROSE, settings=settings).verdict == "pass"


def test_a_missing_or_unknown_extractor_is_a_usage_error(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(textlayer.UsageError, match=r"run: \w+ install .*poppler"):
        check(prose(), extractor="pdftotext")
    with pytest.raises(textlayer.UsageError, match="Did you mean 'pdfminer'"):
        check(prose(), extractor="pdfmine")


def test_the_recipe_in_the_docs(save, mixed):
    docs = Path(__file__).parents[2] / "docs"
    page = "".join((docs / name).read_text("utf-8") for name in ("engineers.md", "verify.md"))
    recipe, own_function = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    path, names = save("report.pdf", mixed), {}
    exec(recipe, names)
    texts, for_ocr, for_review = names["read"](path)
    assert {number: flowed(text) for number, text in texts.items()} == {1: story(1), 2: PROSE}
    assert (for_ocr, for_review) == ([3], [])
    exec(own_function.replace('"report.pdf"', repr(str(path))), names)
    assert [page.verdict for page in names["report"].pages] == ["pass", "fail", "fail"]
