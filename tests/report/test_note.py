import re

import pymupdf
import pytest
from support import sample

from synthetic_samples.typeset import prose, scan_of
from textlayer.rules import all_rules

JARGON = re.compile(
    r"glyph|cmap|unicode|\bocr\b|extract|encod|ligature|\bxfa\b|render|text layer|--", re.IGNORECASE
)


def note(cli, *arguments):
    return cli("--format", "note", *arguments).stdout


def test_it_says_which_pages_what_is_wrong_and_what_to_send(cli, save):
    document = scan_of(prose(pages=3))
    document.insert_pdf(prose())
    document.insert_pdf(scan_of(prose()))
    rule = all_rules()["scanned-text"]
    text = note(cli, save("clients/acme/offer.pdf", document))
    assert 'Thank you for sending "offer.pdf".' in text
    assert f"- Pages 1 to 3 and 5: {rule.in_plain_words}" in text
    assert f"Could you please send {rule.ask_for}?" in text
    assert "acme" not in text


@pytest.mark.parametrize("rule", [r for r in all_rules().values() if r.ask_for and r.action])
def test_no_rule_brings_jargon_into_it(rule):
    assert not JARGON.search(f"{rule.in_plain_words} {rule.ask_for}")


def test_a_sound_file_needs_no_note(cli, save):
    assert note(cli, save("a.pdf", prose())) == "There is nothing to ask of the sender.\n"


def test_a_batch_gets_one_note_that_names_only_the_faulty_files(cli, save):
    text = note(cli, save("fine.pdf", prose()), sample("scanned-text"), sample("outlined-text"))
    assert text.count("Hello") == 1
    assert "scanned-text.pdf" in text and "outlined-text.pdf" in text
    assert "fine.pdf" not in text


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda pdf: pdf[: len(pdf) // 2], "It arrived incomplete."),
        (lambda pdf: b"", "It arrived incomplete."),
        (lambda pdf: b"<html>Sign in</html>", "It is not really a PDF"),
        (
            lambda pdf: pymupdf.open(stream=pdf).tobytes(
                encryption=pymupdf.PDF_ENCRYPT_AES_128, user_pw="u", owner_pw="o"
            ),
            "It is protected by a password.",
        ),
    ],
)
def test_a_file_that_does_not_open_is_explained_without_jargon(cli, save, spoil, said):
    text = note(cli, save("a.pdf", spoil(prose().tobytes())))
    assert said in text
    assert not JARGON.search(text)


def test_a_portfolio_is_thanked_for_as_one_file(cli):
    assert 'Thank you for sending "portfolio.pdf".' in note(cli, sample("portfolio"))


def test_the_sender_is_not_blamed_for_a_mistyped_path(cli):
    done = cli("--format", "note", "gone.pdf")
    assert "Hello" not in done.stdout
    assert "Could not check gone.pdf: no such file." in done.stdout
    assert done.returncode == 2
