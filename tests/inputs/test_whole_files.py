"""Every page of what was handed over is checked, or the file is refused."""

import gzip
import io
import re
import tarfile

import pymupdf
import pytest
from support import check, findings

from synthetic_samples.typeset import prose, scan_of, to_bytes

SOUND, SCAN = to_bytes(prose()), to_bytes(scan_of(prose()))


def tarred():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        for name, content in (("a.pdf", SCAN), ("b.pdf", SOUND)):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (tarred, "other_format", "unpack it"),
        (lambda: gzip.compress(SOUND, 0), "other_format", "unpack it"),
        (lambda: b"Rar!\x1a\x07\x01\x00" + SOUND, "other_format", "unpack it"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + SOUND, "other_format", "Outlook .msg"),
        (lambda: b"\x89PNG\r\n\x1a\n", "picture", "needs OCR"),
        (lambda: SCAN + SOUND, "damaged", "several PDFs"),
        (lambda: SOUND + SOUND, "damaged", "several PDFs"),
        (lambda: b"--part\r\n\r\n".join([b"", SOUND, SCAN]), "damaged", "several PDFs"),
        (lambda: b"", "empty", "empty"),
        (lambda: SOUND[:-200], "truncated", "truncated"),
    ],
)
def test_what_is_not_one_whole_pdf_is_refused(make, code, words):
    report = check(make())
    assert (report.verdict, report.error_code) == ("error", code)
    assert words in report.error


@pytest.mark.parametrize("lead", [b"", b"\xef\xbb\xbf", b"%%EOF\r\n", b"Content-Length: 9\r\n\r\n"])
@pytest.mark.parametrize("index_lost", [False, True])
def test_stray_bytes_and_uncompressed_attachments_are_no_second_pdf(lead, index_lost):
    document = prose()
    for name in "ab":
        document.embfile_add(f"{name}.pdf", SOUND)
    content = document.tobytes(expand=255)
    assert content.count(b"%PDF-") == 3
    if index_lost:
        content += b"startxref\n1\n%%EOF\n"
    assert "several PDFs" not in (check(lead + content).error or "")


@pytest.mark.parametrize("stated", [0, 1, 2])
def test_pages_beyond_the_stated_count_are_checked(stated):
    document = prose(pages=2)
    document.insert_pdf(pymupdf.open(stream=SCAN))
    report = check(re.sub(rb"/Count 3\b", b"/Count %d" % stated, document.tobytes()))
    assert [page.verdict for page in report.pages] == ["pass", "pass", "fail"]
    assert "but holds 3" in findings(report, "repaired-file")[0].message


def test_a_low_count_in_a_branch_of_the_page_tree_hides_no_page():
    document = prose(pages=2)
    document.insert_pdf(pymupdf.open(stream=SCAN))
    first, second, third = (f"{page.xref} 0 R" for page in document)
    root = document.xref_get_key(document.pdf_catalog(), "Pages")[1]
    branch = document.get_new_xref()
    document.update_object(branch, f"<</Type/Pages/Parent {root}/Count 1/Kids[{second} {third}]>>")
    tree = f"<</Type/Pages/Count 2/Kids[{first} {branch} 0 R]>>"
    document.update_object(int(root.split()[0]), tree)
    assert [page.verdict for page in check(document.tobytes()).pages] == ["pass", "pass", "fail"]


def portfolio(key):
    document = prose()
    document.embfile_add("scan.pdf", SCAN)
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/D>>")
    content, count = re.subn(rb"/EF<</F ", b"/EF<</%b " % key, document.tobytes())
    assert count == 1
    return content


@pytest.mark.parametrize("key", [b"F", b"UF", b"Unix"])
def test_a_member_is_found_under_any_key(key):
    (member,) = check(portfolio(key)).members
    assert (member.verdict, member.error) == ("fail", None)


def test_a_leftover_collection_with_no_files_is_no_portfolio():
    document = prose()
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/D>>")
    assert check(document).verdict == "pass"


@pytest.mark.parametrize(("given", "code"), [(None, "password_needed"), ("no", "wrong_password")])
def test_a_locked_file_says_which_password_problem_it_has(given, code):
    content = to_bytes(prose(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    assert check(content, password=given).error_code == code
