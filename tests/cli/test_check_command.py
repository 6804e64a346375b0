import json
from pathlib import Path

import jsonschema
import pymupdf
import pytest
from support import flowed, sample

from synthetic_samples import FOLDER
from synthetic_samples.typeset import prose, to_bytes

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/report.schema.json").read_text())
SOUND = to_bytes(prose())


def locked():
    return to_bytes(prose(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame", owner_pw="o")


def test_a_file_alone_means_check(cli_process):
    done = cli_process(sample("unmapped-characters"))
    assert done.returncode == 1
    assert done.stdout == cli_process("check", sample("unmapped-characters")).stdout


def test_report_leads_with_the_decision_and_shows_the_evidence(cli, save):
    save("a.pdf", sample("unmapped-characters").read_bytes())
    output = cli("a.pdf").stdout
    assert output.startswith(
        "FAIL a.pdf: The text cannot be trusted on 1 of 3 pages: run OCR on page 2."
    )
    for expected in ("1, 3", "Signal", "Do not conclude", "Nimbus Sans", "says", "What to do"):
        assert expected in output
    # In a pipe, the verdict and the command each stay on one line.
    assert max(len(line) for line in output.splitlines()[1:] if "ocrmypdf " not in line) <= 80
    assert "\x1b" not in output
    assert " \n" not in output


@pytest.mark.parametrize(
    ("option", "variables", "coloured"),
    [
        ("auto", {"FORCE_COLOR": "1"}, True),
        ("auto", {"FORCE_COLOR": "1", "NO_COLOR": "0"}, False),
        ("always", {"NO_COLOR": "1"}, True),
        ("never", {"FORCE_COLOR": "1"}, False),
    ],
)
def test_the_colour_option_beats_the_variables(cli, option, variables, coloured):
    variables = {"TERM": "xterm", "NO_COLOR": "", **variables}
    output = cli(sample("scanned-text"), "--color", option, env=variables).stdout
    assert ("31mFAIL" in output) is coloured


def test_a_pass_says_where_its_text_comes_from_ocr(cli):
    assert "It comes from OCR on page 1" in cli(sample("ocr-layer")).stdout


def test_a_cover_page_says_why_it_is_to_be_replaced(cli):
    assert "portfolio get a new copy" in flowed(cli(sample("portfolio")).stdout)


def test_the_report_says_how_to_see_covered_words(cli):
    hint, path = "only with --quote-redacted", sample("failed-redaction")
    assert hint in cli(path).stdout
    assert hint not in cli(path, "--quote-redacted").stdout


def test_no_limit_on_pixels_lets_a_scan_pass(cli):
    done = cli(sample("scanned-text"), "--max-pixels", "1000")
    assert (done.returncode, "at least 500,000" in done.stderr) == (2, True)


def test_long_clean_file_takes_a_few_lines(cli, save):
    done = cli(save("long.pdf", prose(pages=120)).name)
    assert done.returncode == 0
    assert "can be trusted" in done.stdout
    assert len(done.stdout.splitlines()) <= 3


def test_verbose_shows_pages_inventory_and_thresholds(cli):
    output = flowed(cli("-v", sample("low-density")).stdout)
    for expected in ("Page 1 PASS", "Value 26, threshold 50", "Inventory", "Bookmarks 0"):
        assert expected in output


def test_folders_are_searched_in_depth_and_order_is_kept(cli, save):
    for name in ("z.pdf", "in/b/c.PDF", "in/a.pdf", "in/notes.txt"):
        save(name, SOUND)
    reports, code = cli.reports("./z.pdf", "in", "-", stdin=SOUND)
    paths = [report["path"].replace("\\", "/") for report in reports]
    assert paths == ["./z.pdf", "in/a.pdf", "in/b/c.PDF", "-"]
    assert code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (SOUND[: len(SOUND) // 2], "truncated"),
        (SOUND + b"9 0 obj\n<</Type/Pa", "truncated"),
        (b"<!DOCTYPE html><html><body>Not found</body></html>", "web page"),
        (b"\x89PNG\r\n", "not a PDF"),
        (b"%PDF-1.7\nnothing\n%%EOF\n", "damaged"),
        (locked(), "locked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_gets_one_line_and_the_batch_goes_on(cli, save, content, cause):
    if content is not None:
        save("bad.pdf", content)
    done = cli("bad.pdf", sample("unmapped-characters"))
    assert done.returncode == 2
    assert done.stdout.startswith("ERROR bad.pdf")
    assert cause in done.stdout.splitlines()[0]
    assert "1 failed, 1 could not be checked" in done.stdout


def test_a_web_page_left_after_the_end_is_no_truncation(cli, save):
    save("download.pdf", SOUND + b"<p>Served 1 2 objects from the object store</p>")
    assert cli("download.pdf").returncode == 0


def test_folder_without_a_pdf_is_an_error(cli, save):
    save("folder/notes.txt", b"")
    (report,), code = cli.reports("folder")
    assert (report["verdict"], code) == ("error", 2)
    assert "no PDF" in report["error"]


def test_password_by_option_or_environment(cli, save):
    path = save("locked.pdf", locked())
    assert cli(path, "--password", "sesame").returncode == 0
    assert cli(path, env={"TEXTLAYER_PASSWORD": "sesame"}).returncode == 0
    assert "password is wrong" in cli(path, "--password", "barley").stdout


def test_some_pages_make_a_partial_report(cli):
    path = sample("unmapped-characters")
    (report,), code = cli.reports(path, "--pages", "1,3-")
    assert ([page["number"] for page in report["pages"]], report["partial"], code) == (
        [1, 3],
        True,
        0,
    )
    assert "Partial" in cli(path, "--pages", "1").stdout
    assert "no page 9" in cli(path, "--pages", "9").stdout
    assert cli(path, "--pages", "3-1").returncode == 2


def test_json_and_jsonl_agree_and_fit_the_schema(cli):
    lines, _ = cli.reports(FOLDER, "absent.pdf")
    assert json.loads(cli("check", "--format", "json", FOLDER, "absent.pdf").stdout) == lines
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for report in lines:
        validator.validate(report)
    assert not validator.is_valid({**lines[0], "verdict": "fine"})


def test_input_is_left_as_it_was(cli, save):
    content = sample("repaired-file").read_bytes()
    path = save("a.pdf", content)
    cli(path)
    assert path.read_bytes() == content
    assert list(path.parent.iterdir()) == [path]
