"""What a translator reads about files that were not checked, or that lie inside others."""

import csv
import re

import pymupdf
import pytest
from support import check, flowed, render, zipped

import textlayer
from synthetic_samples.recipes.portfolio import portfolio_of
from synthetic_samples.typeset import prose, scan_of, to_bytes
from textlayer import Limits, Settings

SOUND, SCAN = to_bytes(prose(pages=2)), to_bytes(scan_of(prose()))
LOCKED = prose().tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
WORD = zipped({"[Content_Types].xml": b"<Types/>"})
PNG = b"\x89PNG\r\n\x1a\n"


@pytest.mark.parametrize(
    ("content", "limits", "words"),
    [
        (SOUND, Limits(pages=1), "over the limit of 1."),
        (SOUND + bytes(1 << 20), Limits(file_mb=1), "over the limit of 1 MB."),
        (zipped({"a.pdf": SOUND, "b.pdf": SOUND}), Limits(members=1), "over the limit of 1."),
        (LOCKED, Limits(), "protected by a password."),
    ],
    ids=["pages", "size", "members", "locked"],
)
def test_only_programmers_are_shown_an_option(content, limits, words):
    report = textlayer.check(content, settings=Settings(limits=limits))
    banner = render("html", [report]).split("<body")[1].split("technical colleagues")[0]
    for text in (banner, render("csv", [report])):
        assert words in text and not re.search(r"--[a-z]", text)
    assert re.search(r"--[a-z]", render("text", [report]))


def test_a_word_file_or_a_picture_is_named_alike_in_a_folder_and_by_itself(cli, save):
    files = {"job/a.pdf": SOUND, "job/b.docx": WORD, "job/c.png": PNG}
    for name, content in files.items():
        save(name, content)
    for paths in (["job"], files):
        text = flowed(cli("check", *paths, "--profile=translation").stdout)
        assert "Not counted, as they are not PDFs: job/b.docx, job/c.png." in text
        assert "too low" not in text


@pytest.mark.parametrize("content", [WORD, PNG], ids=["word", "picture"])
def test_the_sender_is_not_asked_to_turn_an_original_into_a_pdf(content):
    report = check(content)
    assert "please send" not in render("note", [report])
    row = next(csv.DictReader(render("csv", [report]).splitlines()))
    assert row["Steps"] and "PDF" not in row["Steps"]


def test_the_note_spells_a_members_name_as_its_sender_did():
    report = check(zipped({"in.zip": zipped({"Urgent!.pdf": SCAN})}))
    assert '"in.zip/Urgent!.pdf"' in render("note", [report])


@pytest.mark.parametrize("profile", ["general", "translation"])
def test_a_portfolio_fits_a_screen_and_its_cover_does_not_speak_for_it(cli, save, profile):
    names = (f"Annex {number} to the contract of the harbour board.pdf" for number in range(12))
    save("a.pdf", portfolio_of(dict.fromkeys(names, SCAN)))
    text = cli("check", "a.pdf", "--profile", profile, env={"TTY_COMPATIBLE": "1"}).stdout
    assert len(text.splitlines()) <= 45
    assert "run OCR" in text and "need OCR: none" not in text and " more: -v" in text
