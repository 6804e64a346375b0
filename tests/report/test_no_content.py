import re
from dataclasses import dataclass, fields

import pymupdf
import pytest
from support import sample

import textlayer
from synthetic_samples import FOLDER
from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import prose, scan_of, write
from textlayer import Inventory, Report, Settings, Verdict
from textlayer.model.errors import Cause, ErrorCode
from textlayer.model.no_content import SAFE_FIELDS, without_content
from textlayer.model.report import all_findings, unchecked
from textlayer.report.formats import FORMATS


def test_verdicts_and_places_stay_while_text_and_names_go():
    report = textlayer.check(sample("unmapped-characters"))
    stripped = without_content(report)
    before, after = report.pages[1].findings[0], stripped.pages[1].findings[0]
    assert (after.rule, after.message, after.boxes) == (before.rule, before.message, before.boxes)
    assert before.sample
    assert (after.sample, after.font) == (None, f"font {before.font_id}")
    assert report.fonts[0].name not in repr(stripped)
    assert (stripped.verdict, stripped.density) == (report.verdict, report.density)
    assert without_content(stripped) == stripped


def test_every_number_is_declared_safe():
    """Left out, it would fall back to its default, and so say something false."""
    kinds = (Report, textlayer.PageReport, textlayer.Finding, textlayer.FontReport, Inventory)
    for kind in kinds:
        numbers = {field.name for field in fields(kind) if field.type in (int, float, bool)}
        assert numbers <= SAFE_FIELDS[kind.__name__]


def test_a_new_field_is_left_out_until_it_is_declared(monkeypatch):
    @dataclass(frozen=True)
    class Later:
        number: int
        title: str
        subject: str | None = None

    monkeypatch.setitem(SAFE_FIELDS, "Later", {"number"})
    assert without_content(Later(3, "secret", "secret")) == Later(3, "")


def test_an_error_loses_what_it_quotes():
    cause = Cause(ErrorCode.TIMEOUT, "no progress in 20 s (--timeout)", "a (secret)\nname")
    kept = without_content(unchecked("a.pdf", cause))
    assert (kept.error, kept.error_code, kept.error_detail) == (cause.message, "timeout", None)
    assert without_content(Report("a.pdf", Verdict.ERROR, "secret")).error == "(withheld)"


SECRET = "Zanzibar"


def secret(place):
    return f"{SECRET}{place}"


def with_secrets_on_its_pages():
    """Faults of several kinds, since it is findings that quote."""
    document = prose(pages=2)
    document.insert_pdf(scan_of(prose(f"{secret('Scan')} " * 60)))
    page = document[0]
    body = write_remapped(
        page, lambda c: None if c == "x" else c, f"xxxx {secret('Body')}", font="helv", top=200
    )
    write(page, f"{secret('White')} is not seen here", top=240, color=(1, 1, 1))
    write(page, f"{secret('OffPage')} is not seen here", top=900)
    layer = document.add_ocg(secret("LayerName"), on=False)
    write(page, f"{secret('Layer')} is not seen here", top=260, oc=layer)
    write(document[1], f"{secret('Redacted')} is not seen here", top=300)
    document[1].draw_rect((70, 288, 300, 305), fill=(0, 0, 0))
    page.add_freetext_annot((72, 400, 400, 430), f"{secret('FreeText')} was typed on top")
    page.add_text_annot((72, 450), secret("Comment")).set_info(title=secret("Commenter"))
    page.add_file_annot((72, 480), secret("Pinned").encode(), secret("PinnedName"))
    page.insert_link({"kind": pymupdf.LINK_URI, "from": page.rect, "uri": secret("Link")})
    field = pymupdf.Widget()
    field.field_type, field.rect = pymupdf.PDF_WIDGET_TYPE_TEXT, pymupdf.Rect(72, 500, 400, 520)
    field.field_name, field.field_value = secret("Field"), f"{secret('Value')} was filled in"
    page.add_widget(field)

    stream = document[1].get_contents()[0]
    span = f"/Span <</ActualText ({secret('Actual')} says otherwise)>> BDC\n".encode()
    broken = f"\nEMC /{secret('Missing')} Do {secret('Operator')}".encode()
    document.update_stream(stream, span + document.xref_stream(stream) + broken)
    document.subset_fonts()
    document.xref_set_key(body, "BaseFont", f"/{secret('Font')}")
    document[1].insert_text((72, 400), "In a plain font", fontname="cour")
    plain = next(font[0] for font in document[1].get_fonts() if font[4] == "cour")
    for key in ("Subtype", "Encoding"):
        document.xref_set_key(plain, key, f"/{secret(key)}")
    return document


def with_secrets_everywhere():
    document = with_secrets_on_its_pages()
    keys = ("title", "author", "subject", "keywords", "creator", "producer")
    document.set_metadata({key: secret(key) for key in keys})
    document.set_xml_metadata(f"<x>{secret('Xmp')}</x>")
    document.set_toc([[1, secret("Bookmark"), 1]])
    document.set_page_labels([{"startpage": 0, "prefix": secret("Label"), "style": "D"}])
    document.embfile_add(secret("Key"), secret("Data").encode(), filename=secret("Attachment"))
    for key, value in {
        "Lang": f"({secret('Lang')})",
        "OpenAction": f"<</S /JavaScript /JS ({secret('Script')})>>",
        "StructTreeRoot": f"<</K <</S /Figure /Alt ({secret('Alt')})>>>>",
        "AcroForm/XFA": f"({secret('Xfa')})",
    }.items():
        document.xref_set_key(document.pdf_catalog(), key, value)
    return document.tobytes()


def portfolio_of(member):
    document = prose(secret("Cover"))
    for name, content in {"Member": member, "Truncated": member[:2000]}.items():
        document.embfile_add(secret(name), content, filename=f"{secret(name)}.pdf")
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View /D>>")
    return document.tobytes()


@pytest.fixture(scope="module")
def confidential(tmp_path_factory):
    folder, content = tmp_path_factory.mktemp("confidential"), with_secrets_everywhere()
    (folder / "a.pdf").write_bytes(content)
    (folder / "b.pdf").write_bytes(portfolio_of(content))
    (folder / "c.pdf").write_bytes(f"<html>{secret('Page')}</html>".encode())
    return folder


def test_the_secrets_do_show_without_the_option_but_never_the_redacted_one(cli, confidential):
    options = (confidential, "--profile", "translation", "--format")
    output = cli(*options, "json").stdout + cli(*options, "html").stdout
    shown = set(re.findall(rf"{SECRET}(\w+)", output))
    assert shown >= {
        "Body",
        "White",
        "Font",
        "Encoding",
        "producer",
        "Label",
        "Member",
        "Attachment",
    }
    assert "Redacted" not in shown
    assert "data:image/" in output


@pytest.mark.parametrize("format", [format.name for format in FORMATS])
def test_no_format_gives_a_secret_away(cli, confidential, format):
    asking = ("--verbose", "--quote", "--quote-redacted", "--profile", "translation")
    summary = cli.folder / "summary.md"
    done = cli(
        *(confidential, *asking, "--no-content", "--format", format, "--output", "report"),
        env={"GITHUB_STEP_SUMMARY": str(summary)},
    )
    written = "".join(path.read_text("utf-8") for path in cli.folder.iterdir())
    assert "a.pdf" in written
    output = "".join((written + done.stdout + done.stderr).lower().split())
    assert SECRET.lower() not in output
    assert "data:image/" not in output


def test_the_font_list_gives_no_secret_away(cli, confidential):
    assert SECRET in cli("fonts", confidential / "a.pdf").stdout
    output = cli("fonts", confidential / "a.pdf", "--no-content").stdout
    assert "font " in output
    assert SECRET[:4] not in output


def test_the_api_has_the_same_switch(confidential):
    settings = Settings(no_content=True, examples=True, preflight=True)
    report = textlayer.check(confidential / "b.pdf", settings=settings)
    assert report.members
    assert SECRET not in repr(report)


def test_no_rule_quotes_the_document_in_its_message():
    """Messages are kept, so they may hold only our own words: plain ones, with no quotation."""
    reports = textlayer.check_many([FOLDER], settings=Settings(no_content=True))
    messages = {finding.message for report in reports for finding in all_findings(report)}
    assert len(messages) > 10
    assert not [m for m in messages if not m.isascii() or re.search(r'"|harbour|ferry', m)]


def test_verify_gives_no_secret_away(cli, confidential, save):
    converted = save("a.md", f"{secret('Output')} (cid:12) (cid:13) (cid:14) ".encode() * 20)
    arguments = ("verify", confidential / "a.pdf", converted, "--format", "json")
    assert SECRET in cli(*arguments).stdout
    output = cli(*arguments, "--no-content").stdout
    assert '"fail"' in output
    assert SECRET not in output
