import codecs
import io
import json
import tempfile

import pytest
from support import flowed, sample

import textlayer
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, prose, scan_of
from textlayer.report.formats import FORMATS

PDF = sample("missing-output")  # a sound page of PROSE


def reports(cli, *arguments, **options):
    done = cli("verify", "--format", "jsonl", *arguments, **options)
    return [json.loads(line) for line in done.stdout.splitlines()], done.returncode


def test_output_on_stdin(cli):
    done = cli("verify", PDF, "-", stdin=PROSE.encode())
    assert done.returncode == 0
    assert "The output holds the PDF's text" in flowed(done.stdout)
    assert cli("verify", PDF, "-").returncode == 1


def test_the_report_says_whose_fault_it_is(cli, save):
    done = cli("verify", save("a.pdf", book(3)), save("a.md", f"{story(1)} {story(3)}".encode()))
    assert done.returncode == 1
    assert "try another converter on page 2." in flowed(done.stdout)
    assert "Dropped pages 2" in flowed(done.stdout)


def test_folders_are_paired_by_name(cli, save):
    pdf = PDF.read_bytes()
    for name in ("a.pdf", "b.v2.PDF", "c.pdf", "d.pdf", "sub/a.pdf"):
        save(f"in/{name}", pdf)
    for name in ("a.md", "B.v2.pdf.TXT", "d.md", "d.txt", "unpaired.md"):
        save(f"out/{name}", PROSE.encode())
    save("out/sub/a.md", b"")
    found, code = reports(cli, "in", "out")
    assert [report["verdict"] for report in found] == ["pass", "pass", "fail", "error", "fail"]
    assert [finding["rule"] for finding in found[2]["findings"]] == ["missing-output"]
    assert "d.md and d.txt" in found[3]["error"]
    assert code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_gives_one_result_however_it_was_saved(encoding, newline):
    text = "# Café\n\n" + PROSE.replace(". ", ".\n\n")
    saved = text.replace("\n", newline).encode(encoding)
    assert textlayer.verify(PDF, saved).conversion.paragraphs == 6
    assert textlayer.verify(PDF, saved).pages == textlayer.verify(PDF, text=text).pages


@pytest.mark.parametrize(
    ("output", "cause"),
    [(PDF.read_bytes(), "PDF"), ("no.md", "no such")],
    ids=range(2),
)
def test_an_unreadable_output_is_an_error(output, cause):
    report = textlayer.verify(PDF, output)
    assert report.verdict == "error"
    assert cause in report.error


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
def test_the_encoding_is_named(encoding):
    report = textlayer.verify(PDF, f"{PROSE} “Café”".encode(encoding))
    assert (report.verdict, report.conversion.encoding) == ("pass", encoding)


def test_an_output_cut_in_mid_letter_is_judged():
    assert textlayer.verify(PDF, codecs.BOM_UTF8 + "The é".encode()[:-1]).verdict == "fail"


def test_an_unreadable_pdf_never_passes():
    assert textlayer.verify(b"<html>", text=PROSE).verdict == "error"


def test_text_is_not_mistaken_for_a_path():
    assert textlayer.verify(PDF, io.StringIO(PROSE)).verdict == "pass"
    with pytest.raises(textlayer.UsageError, match="text="):
        textlayer.verify(PDF, f"{PROSE}\n")


@pytest.mark.parametrize("arguments", [("-", "-"), (".", "a.md"), (PDF, "a.md", "-o", "a.md")])
def test_bad_usage(cli, save, arguments):
    output = save("a.md", PROSE.encode())
    assert cli("verify", *arguments).returncode == 2
    assert output.read_text() == PROSE


def test_settings_apply_to_the_conversion_and_blind_no_rule(cli, save):
    pair = save("a.pdf", scan_of(prose())), save("a.md", b"")
    assert cli("verify", *pair, "--select", "unrecovered-text").returncode == 1
    assert cli("verify", *pair, "--ignore", "unrecovered-text,low-yield").returncode == 0


@pytest.mark.parametrize("name", [format.name for format in FORMATS])
def test_every_format_works_and_keeps_content_out(cli, name):
    done = cli("verify", PDF, "-", "--format", name, "--no-content", stdin=b"The harbour (cid:3)")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout
    assert "harbour" not in done.stdout
    assert "bicycles" not in done.stdout


def test_the_pages_text_is_not_in_the_report(cli):
    (report,), _ = reports(cli, PDF, "-", stdin=PROSE.encode())
    assert "harbour" not in json.dumps(report)


def test_a_temporary_text_file_serves_as_an_output_and_is_refused_as_a_pdf():
    with tempfile.NamedTemporaryFile("w+", encoding="utf-8") as file:
        file.write(PROSE)
        file.seek(0)
        with pytest.raises(textlayer.UsageError, match="binary mode"):
            textlayer.check(file)
        assert textlayer.verify(PDF, file).verdict == "pass"


def test_a_list_of_pages_texts_is_a_wrong_argument():
    with pytest.raises(textlayer.UsageError, match="form feeds"):
        textlayer.verify(PDF, text=[PROSE])


def test_a_baseline_is_no_part_of_verify_even_beside_a_waiver():
    pdf = sample("failed-redaction")
    waivers = [{"sha256": "0" * 64, "rule": "scanned-text", "reason": "Another file."}]
    settings = textlayer.load_settings(isolated=True, baseline="not-made.toml", waivers=waivers)
    assert textlayer.verify(pdf, text=PROSE, settings=settings).verdict == "fail"
