"""The ways in which converters exit 0 with little or nothing, and whose fault each is."""

import base64
import random

import pymupdf
import pytest
from support import findings, long_scan, sample

import textlayer
from synthetic_samples.ocr import INVISIBLE
from synthetic_samples.recipes import failed_redaction, garbled_output
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, to_bytes, write
from textlayer.decide.advice import advise


def verify(document, text, **options):
    content = document if isinstance(document, bytes) else to_bytes(document)
    return textlayer.verify(content, text=text, **options)


def test_the_empty_output_of_a_screenshot():
    report = verify(scan_of(prose()), "")
    assert [f.severity for f in findings(report, "low-yield")] == ["error", "error"]
    assert (report.pages[0].action, report.pages[0].findings[0].blame) == ("ocr", "file")
    assert "run OCR" in str(advise(report).headline)
    assert report.ocr_command.startswith("ocrmypdf --skip-text")


def test_a_certificate_with_one_live_line():
    title = "Certificate of Completion"
    document = new_document()
    write(document[0], top=250)
    document = scan_of(document)
    write(document[0], title, top=180, size=24)
    pdf = to_bytes(document)
    report = verify(pdf, f"# {title}\n")
    assert (report.verdict, report.conversion.coverage) == ("fail", 1)
    assert findings(report, "unrecovered-text")
    assert verify(pdf, f"# {title}\n\n{PROSE}").verdict == "pass"


def test_picture_slides_whose_footers_clear_the_floor():
    document = scan_of(book(4))
    footers = [f"Harbour board, winter meeting, for members only. Slide {n}" for n in range(1, 5)]
    for page, footer in zip(document, footers, strict=True):
        write(page, footer, top=800)
    pdf = to_bytes(document)
    report = verify(pdf, "\n\n".join(footers))
    assert not findings(report, "low-yield")
    assert [page.action for page in report.pages] == ["ocr"] * 4
    read = [f"{story(number)}\n\n{footer}" for number, footer in enumerate(footers, 1)]
    assert verify(pdf, "\n\n".join(read)).verdict == "pass"


@pytest.mark.integration
def test_47_bytes_from_200_pages_of_invisible_text():
    first = long_scan(1)
    write(first[0], top=20, left=12, render_mode=INVISIBLE)
    layered = pymupdf.open(stream=to_bytes(first))
    for _ in range(199):
        layered.fullcopy_page(0)
    output = "# Minutes of the harbour board\n\n<!-- image -->\n"
    assert len(output.encode()) == 47
    report = verify(layered.tobytes(), output)
    assert len(findings(report, "skipped-ocr-layer")) == 200
    assert [f.threshold for f in findings(report, "low-yield")] == [50, 66]
    assert advise(report).steps[0].kind == "switch"
    assert report.ocr_command is None


def test_a_short_document_that_was_converted_whole_passes():
    report = verify(prose("Paid in full."), "Paid in full.\n")
    assert report.verdict == "pass"
    assert {finding.severity for finding in report.findings} == {"info"}
    assert verify(new_document(), "").verdict == "pass"


def test_the_floor_is_the_profiles():
    def floors(profile):
        report = verify(prose(), PROSE[:150], settings=textlayer.Settings(profile=profile))
        return [finding.threshold for finding in findings(report, "low-yield")]

    assert (floors("general"), floors("legal")) == ([2], [200, 2])


PICTURE = random.Random(1).randbytes(3000)


@pytest.mark.parametrize(
    "markup",
    [
        f"![A long description](data:image/png;base64,{base64.b64encode(PICTURE).decode()})",
        f'<img alt="scan" src="data:image/png;base64,{base64.encodebytes(PICTURE).decode()}">',
        base64.encodebytes(PICTURE).decode(),
        "![][image1]\n\n[image1]: <data:image/png;base64,AAAA>",
        "<!-- image -->\n\n" * 30,
        "| | |\n|---|---|\n| | |\n\n-----\n\n```text\n```\n<table><tr><td>&nbsp;</td></tr></table>",
        "---\ntitle: The harbour office and its ferries\npages: 1\n---\n",
        "**==> picture [595 x 842] intentionally omitted <==**",
    ],
    ids=range(8),
)
def test_markup_is_no_yield(markup):
    report = textlayer.verify(sample("missing-output"), text=markup)
    assert (report.verdict, report.conversion.characters) == ("fail", 0)


@pytest.mark.parametrize("opening", ["[", "![a](", "<!-- ", "<a href=", "data:", "/a1", "A" * 199])
def test_unclosed_markup_does_not_stall(opening):
    output = opening * (400_000 // len(opening))
    assert textlayer.verify(sample("missing-output"), text=output).verdict == "fail"


def test_ocr_is_judged_where_it_belongs():
    document = book(5)
    scans = scan_of(document)
    for index in (1, 3):
        document.delete_page(index)
        document.insert_pdf(scans, from_page=index, to_page=index, start_at=index)
    pdf = to_bytes(document)

    def failing(*numbers):
        report = verify(pdf, "\n\n".join(map(story, numbers)))
        return [page.number for page in report.pages if page.verdict == "fail"]

    assert failing(1, 2, 3, 4, 5) == failing(1, 3, 5, 2, 4) == []
    assert failing(1, 2, 3, 5) == [4]
    assert failing(1, 3, 5) == [2, 4]


@pytest.mark.parametrize(
    "output",
    [PROSE[:150], PROSE * 6, " ".join(["x7#Qa", "$%k&", "aB(c"] * 28)],
    ids=["too little", "too much", "junk"],
)
def test_ocr_that_does_not_fit_fails(output):
    assert findings(textlayer.verify(sample("scanned-text"), text=output), "unrecovered-text")


def test_garbled_text_passed_through_is_the_files_fault():
    report = verify(garbled_output.faulty(), garbled_output.OUTPUT)
    (finding,) = findings(report, "garbled-output")
    assert (finding.blame, finding.action) == ("file", "ocr")


@pytest.mark.parametrize("rule", ["wrong-digits", "unmapped-characters", "mojibake"])
def test_what_copying_gives_fails_for_each_kind_of_wrong_text(rule):
    copied = pymupdf.open(sample(rule))[0].get_text()
    assert textlayer.verify(sample(rule), text=copied).verdict == "fail"


@pytest.mark.parametrize(
    ("artefact", "kind"),
    [
        ("(cid:12)", "character code"),
        ("/a68/a105/a12", "glyph name"),
        ("GLYPH&lt;c=3,font=/AAAAAC+Arial&gt;", "glyph name"),
        ("\ufffd", "replacement character"),
        ("Ã©", "twice-encoded character"),
    ],
)
def test_a_few_artefacts_warn_and_many_fail(artefact, kind):
    pdf = sample("missing-output")
    few = textlayer.verify(pdf, text=f"{PROSE} {artefact}")
    (finding,) = findings(few, "output-artefacts")
    assert (few.verdict, finding.blame) == ("warn", "extractor")
    assert kind in finding.message
    assert textlayer.verify(pdf, text=PROSE + f" {artefact}" * 40).verdict == "fail"


def test_redacted_words_in_the_output_fail_and_are_not_quoted():
    secret = failed_redaction.SECRET
    pdf = to_bytes(failed_redaction.faulty())
    leaked = verify(pdf, PROSE.replace(secret, f"\ufffd{secret}"))
    assert findings(leaked, "failed-redaction")
    assert "yellow" not in repr(leaked)
    assert verify(pdf, PROSE.replace(secret, "")).verdict == "pass"


def test_a_placeholder_page_converted_whole_is_not_the_document():
    notice = pymupdf.open(sample("xfa-placeholder"))[0].get_text()
    assert textlayer.verify(sample("xfa-placeholder"), text=notice).verdict == "fail"


def test_a_symbol_fonts_bullet_is_no_artefact():
    listed = PROSE.replace(". ", ".\n\uf0b7 ")
    assert textlayer.verify(sample("missing-output"), text=listed).verdict == "pass"


def test_a_few_words_that_are_only_a_picture_are_still_expected():
    words = "Paid in full on the first of May"
    pdf = to_bytes(scan_of(prose(words)))
    assert (verify(pdf, "").verdict, verify(pdf, words).verdict) == ("fail", "pass")
