import os
import shlex
import subprocess

import pymupdf
import pytest
from support import check

import textlayer
from synthetic_samples.ocr import UPSIDE_DOWN, recognised
from synthetic_samples.recipes import private_use_characters
from synthetic_samples.typeset import new_document, prose, scan_of, to_bytes
from textlayer.decide.ocr_command import ocr_caveats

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


def with_form(document, entries):
    document.xref_set_key(document.pdf_catalog(), "AcroForm", f"<<{entries}>>")
    return document


def typeset(text):
    document = new_document()
    document[0].insert_htmlbox((72, 72, 520, 700), f"{text} " * 8, css="* {font-size: 14pt}")
    document.subset_fonts()
    return document


RUSSIAN = "Мы обсудили этот вопрос вчера вечером и приняли новое решение о работе порта."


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
    "a field with no widget": (lambda: with_form(stamped(), "/Fields[<</T(a)>>]"), "--force-ocr"),
    "a leftover XFA key": (lambda: with_form(stamped(), "/Fields[]/XFA[]"), "--force-ocr"),
    "a signed scan": (lambda: with_form(scan(), "/Fields[]/SigFlags 3"), "--skip-text"),
    "a bad layer": (lambda: recognised(UPSIDE_DOWN), "--force-ocr"),
    "a garbled font": (private_use_characters.faulty, "--force-ocr"),
    "an encrypted scan": (locked, "--skip-text"),
    "a scan among sound pages": (lambda: joined(prose(), scan()), "--skip-text"),
}


@pytest.mark.parametrize("case", CASES)
def test_the_mode_suits_the_fault(case):
    make, mode = CASES[case]
    assert f"ocrmypdf {mode} " in check(make()).ocr_command


@pytest.mark.integration
@pytest.mark.parametrize("case", CASES)
def test_the_command_mends_the_file(case, save):
    path = save("it's\u00a0$HOME; a.pdf", CASES[case][0]())
    command = textlayer.check(path).ocr_command
    subprocess.run(command, shell=True, check=True, capture_output=True)
    assert textlayer.check(path.with_suffix(".ocr.pdf")).verdict == "pass"


@pytest.mark.integration
def test_a_scan_is_read_in_the_script_of_the_other_pages(save):
    path = save("a.pdf", joined(typeset(RUSSIAN), scan_of(typeset(RUSSIAN), dpi=200)))
    subprocess.run(textlayer.check(path).ocr_command, shell=True, check=True, capture_output=True)
    assert "обсудили" in pymupdf.open(path.with_suffix(".ocr.pdf"))[1].get_text()


def models(report):
    words = shlex.split(report.ocr_command)
    return words[words.index("-l") + 1] if "-l" in words else None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RUSSIAN, "rus+eng"),
        ("Ми обговорили це питання вчора ввечері і прийняли її нове рішення.", "ukr+eng"),
        ("ناقشنا هذه المسألة مساء أمس واتخذنا قرارا جديدا", "ara+eng"),
        ("ما دیشب درباره این پرسش گفتگو کردیم و چیزی نگفتیم", "fas+eng"),
        ("我们昨天晚上讨论了这个问题，并作出新的决定。", "chi_sim+eng"),
        ("我們昨天晚上討論了這個問題，並作出新的決定。", "chi_tra+eng"),
        ("私たちは昨夜この問題について話し合いました。", "jpn+eng"),
        ("Über die Gebühren für größere Fähren wurde gestern beraten.", "deu"),
        ("The board met on Monday and agreed the budget for the coming year.", None),
    ],
)
def test_the_language_is_taken_from_the_pages_that_have_text(text, expected):
    assert models(check(joined(typeset(text), scan_of(prose())))) == expected


@pytest.mark.parametrize(("tag", "expected"), [("ar-SA", "ara+eng"), ("en-US", None), ("x", None)])
def test_a_scan_goes_by_the_language_that_the_file_declares(tag, expected):
    document = scan_of(prose())
    document.xref_set_key(document.pdf_catalog(), "Lang", f"({tag})")
    assert models(check(document)) == expected


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("sr", "srp"),
        ("sr-Latn-RS", "srp_latn"),
        ("srp_latn", "srp_latn"),
        ("uz-Cyrl", "uzb_cyrl"),
        ("az_Cyrl_AZ", "aze_cyrl"),
        ("jpn_vert", "jpn_vert"),
        ("chi_tra_vert", "chi_tra_vert"),
        ("zh-Hant-HK", "chi_tra"),
        ("zh-Hans-HK", "chi_sim"),
    ],
)
def test_a_script_or_direction_in_a_tag_chooses_the_model(tag, expected):
    assert textlayer.Settings(lang=tag).lang[0].tesseract == expected


def test_the_caveats_name_a_signature_a_stand_in_and_the_language():
    report = check(with_form(scan_of(prose()), "/Fields[]/SigFlags 3"))
    name, language, signature = ocr_caveats(report, textlayer.Settings())
    assert ("input.pdf" in name, "English" in language, "signature" in signature) == (True,) * 3
    assert "--invalidate-digital-signatures" in report.ocr_command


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
    [
        ("a b`c`.PDF", "a b`c`.PDF"),
        ("a\u00a0\u3000\u200c.pdf",) * 2,
        ("-x.pdf", "./-x.pdf"),
        ("a\x1b[2J\n.pdf", "input.pdf"),
    ],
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


def test_the_command_overwrites_no_file(save):
    save("a.ocr.pdf", b"corrected by hand")
    assert textlayer.check(save("a.pdf", scan())).ocr_command.endswith("a.ocr-2.pdf")


def test_the_password_is_not_repeated():
    content = to_bytes(scan(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    command = check(content, password="sesame").ocr_command
    assert command.startswith("qpdf --decrypt --password=PASSWORD input.pdf")
    assert "sesame" not in command


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("hi", True), ("bn,en", True), ("ar", False), ("hi,ur", False), ("de", False)],
)
def test_indic_scripts_get_the_renderer_that_keeps_their_syllables(lang, expected):
    report = check(scan(), settings=textlayer.Settings(lang=lang.split(",")))
    assert ("--pdf-renderer sandwich" in report.ocr_command) == expected
