import pymupdf
import pypdf
import pytest
from pdfminer.high_level import extract_text
from support import check, findings, sample

import textlayer
from synthetic_samples.recipes.form_text import form
from synthetic_samples.recipes.portfolio import portfolio_of
from synthetic_samples.typeset import prose, to_bytes


def test_form_text_depends_on_the_extractor():
    path = sample("form-text")
    about_file, finding = findings(textlayer.check(path), "form-text")
    assert (about_file.severity, about_file.blame) == ("warning", "extractor")
    assert "page 1" in about_file.message
    assert finding.boxes == ((72, 120, 400, 140),)
    assert finding.sample in pymupdf.open(path)[0].get_text()
    assert "umbrella" not in extract_text(path) + pypdf.PdfReader(path).pages[0].extract_text()


def test_free_text_is_found_and_a_hidden_field_is_not():
    document = form("Not for display")
    document.xref_set_key(next(document[0].widgets()).xref, "F", "2")
    document[0].add_freetext_annot((72, 400, 300, 440), "Add the harbour dues")
    assert [f.sample for f in findings(check(document), "form-text")[1:]] == [
        "Add the harbour dues"
    ]


@pytest.mark.parametrize("rule", ["xfa-placeholder", "portfolio", "damaged-page"])
def test_fails_with_a_remedy_that_is_not_ocr(rule):
    report = textlayer.check(sample(rule))
    assert (report.verdict, report.pages[0].action) == ("fail", "replace")


@pytest.mark.parametrize(("render", "verdict"), [("required", "fail"), ("forbidden", "pass")])
def test_without_the_flag_a_short_page_is_a_notice_only_if_the_form_is_dynamic(render, verdict):
    document = pymupdf.open(sample("xfa-placeholder"))
    document.xref_set_key(document.pdf_catalog(), "NeedsRendering", "null")
    xfa = int(document.xref_get_key(document.pdf_catalog(), "AcroForm/XFA")[1].split()[0])
    document.update_stream(xfa, f"<xdp><dynamicRender\n>{render}</dynamicRender></xdp>".encode())
    assert check(document.tobytes()).verdict == verdict


@pytest.mark.parametrize("rule", ["copying-forbidden", "repaired-file"])
def test_file_is_warned_and_its_pages_are_still_checked(rule):
    report = textlayer.check(sample(rule))
    assert (report.verdict, report.pages[0].verdict) == ("warn", "pass")


def test_page_whose_content_is_gone_is_not_blank():
    document = prose()
    document.xref_set_key(document[0].xref, "Contents", "999 0 R")
    report = check(document.tobytes())
    assert [finding.rule for finding in report.pages[0].findings] == ["damaged-page"]
    assert report.verdict == "fail"


def test_portfolio_members_are_checked(cli, save):
    members = {
        "sound.pdf": to_bytes(prose()),
        "garbled": sample("unmapped-characters").read_bytes(),
        "notes.txt": b"No PDF",
    }
    save("bundle.pdf", portfolio_of(members))
    (report,), code = cli.reports("bundle.pdf")
    assert {member["path"]: member["verdict"] for member in report["members"]} == {
        "bundle.pdf!sound.pdf": "pass",
        "bundle.pdf!garbled": "fail",
    }
    assert code == 1
    assert "FAIL bundle.pdf!garbled" in cli("bundle.pdf").stdout


def test_portfolios_nested_past_the_limit_are_an_error():
    content = to_bytes(prose())
    for _ in range(5):
        content = to_bytes(portfolio_of({"inner.pdf": content}))
    assert check(content).error is None
    too_deep = check(portfolio_of({"inner.pdf": content}))
    assert too_deep.verdict == "error"
    assert "nested over the limit of 5" in too_deep.error
