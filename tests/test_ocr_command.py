import os
import shlex
import shutil
import subprocess

import pymupdf
import pytest
from support import check

import textlayer
from synthetic_samples.ocr import UPSIDE_DOWN, recognised
from synthetic_samples.recipes import private_use_characters
from synthetic_samples.typeset import new_document, prose, scan_of, to_bytes

pytestmark = pytest.mark.skipif(
    os.name == "nt", reason="the commands are parsed as a POSIX shell's"
)


def scan():
    return scan_of(prose(), dpi=200)


def stamped(stamp="Filed 3 May, clerk of the court"):
    document = scan()
    document[0].insert_text((72, 300), stamp)
    return document


def stamped_form():
    document, field = stamped(), pymupdf.Widget()
    field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_TEXT, "name"
    field.rect = pymupdf.Rect(72, 400, 200, 420)
    document[0].add_widget(field)
    return document


def locked():
    return to_bytes(scan(), encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="owner")


def joined(*documents):
    whole = new_document(0)
    for document in documents:
        whole.insert_pdf(document)
    return whole


CASES = {
    "a scan": (scan, "--skip-text"),
    "a stamped scan": (stamped, "--redo-ocr"),
    "a scan with a space": (lambda: stamped(" "), "--redo-ocr"),
    "a stamped scan with a form": (stamped_form, "--force-ocr"),
    "a bad layer": (lambda: recognised(UPSIDE_DOWN), "--force-ocr"),
    "a garbled font": (private_use_characters.faulty, "--force-ocr"),
    "an encrypted scan": (locked, "--skip-text"),
    "a scan among sound pages": (lambda: joined(prose(), scan()), "--skip-text"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_mode_suits_the_fault(case):
    make, mode = CASES[case]
    assert f"ocrmypdf {mode} " in check(make()).ocr_command


@pytest.mark.skipif(
    not (shutil.which("ocrmypdf") and shutil.which("qpdf")), reason="needs OCRmyPDF"
)
@pytest.mark.parametrize("case", CASES)
def test_the_command_mends_the_file(case, save):
    path = save("it's $HOME; a.pdf", CASES[case][0]())
    command = textlayer.check(path).ocr_command
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert textlayer.check(path.with_suffix(".ocr.pdf")).verdict == "pass"


def test_only_the_pages_that_need_ocr_are_named():
    command = check(joined(scan(), scan(), prose(), stamped())).ocr_command
    assert "--redo-ocr --pages 1-2,4 " in command


def test_a_sound_file_gets_no_command():
    assert check(recognised()).ocr_command is None


def test_ignored_rules_get_no_command(cli, save):
    (report,), _ = cli.reports(save("a.pdf", scan()), "--ignore", "scanned-text")
    assert report["ocr_command"] is None


@pytest.mark.parametrize(
    ("name", "given"),
    [("a b`c`.PDF", "a b`c`.PDF"), ("-x.pdf", "./-x.pdf"), ("a\x1b[2J\n.pdf", "input.pdf")],
)
def test_a_file_name_stays_one_argument(cli, save, name, given):
    save(name, scan())
    (report,), _ = cli.reports("--", name)
    assert shlex.split(report["ocr_command"])[-2:] == [given, f"{given[:-4]}.ocr.pdf"]


def test_the_terminal_gives_the_command_on_one_line_with_the_languages(cli, save):
    save("minutes of the harbour board.pdf", scan())
    lines = cli("check", "minutes of the harbour board.pdf", "--lang", "de,en").stdout.splitlines()
    assert lines[-1].strip() == (
        "ocrmypdf --skip-text -l deu+eng --rotate-pages --output-type pdf "
        "'minutes of the harbour board.pdf' 'minutes of the harbour board.ocr.pdf'"
    )


def test_the_password_is_not_repeated():
    content = to_bytes(scan(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    command = check(content, password="sesame").ocr_command
    assert command.startswith("qpdf --decrypt --password=PASSWORD input.pdf")
    assert "sesame" not in command
