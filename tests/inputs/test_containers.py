"""ZIP archives and emails: every PDF in them is checked, or the report says why not."""

import base64
import csv
import hashlib
import hmac
import io
import json
import struct
import unicodedata
import zipfile
import zlib
from dataclasses import replace
from threading import Event

import pytest
from Crypto.Cipher import AES
from Crypto.Util import Counter
from hypothesis import given
from hypothesis import strategies as st
from inflate64 import Deflater
from support import HANG_SECONDS, check, flowed, mail, render, zipped

import textlayer
from synthetic_samples.costly import with_endless_pages
from synthetic_samples.recipes.portfolio import portfolio_of
from synthetic_samples.typeset import prose, scan_of, to_bytes
from textlayer import Limits, Settings
from textlayer.inputs.sources import Input
from textlayer.model.report import files_in
from textlayer.workers import unpacking

SOUND, SCAN = to_bytes(prose()), to_bytes(scan_of(prose()))
WORD = zipped({"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<document/>"})


def outcomes(report):
    return {
        part.path.removeprefix("<bytes>!"): part.error_code or part.verdict
        for part in files_in(report)
    }


def limited(content, **limits):
    return check(content, settings=Settings(limits=Limits(**limits)))


def raw_zip(name, packed, size, method=0, flags=0, extra=b"", crc=0):
    """An archive of one file, in the forms that `zipfile` does not write."""
    fields = (20, flags, method, 0, crc, len(packed), size, len(name), len(extra))
    header = struct.pack("<3H4L2H", *fields)
    local = b"PK\3\4" + header + name + extra + packed
    listing = b"PK\1\2\x14\0" + header + bytes(14) + name + extra
    end = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(listing), len(local), 0)
    return local + listing + end


def named(name, extra=b""):
    return raw_zip(name, SOUND, len(SOUND), extra=extra, crc=zlib.crc32(SOUND))


def with_aes(content, password):
    keys = hashlib.pbkdf2_hmac("sha1", password.encode(), salt := bytes(16), 1000, 66)
    cipher = AES.new(keys[:32], AES.MODE_CTR, counter=Counter.new(128, little_endian=True))
    sealed = cipher.encrypt(content)
    packed = salt + keys[64:] + sealed + hmac.digest(keys[32:64], sealed, "sha1")[:10]
    extra = struct.pack("<3H2sBH", 0x9901, 7, 2, b"AE", 3, 0)
    return raw_zip(b"a.pdf", packed, len(content), method=99, flags=1, extra=extra)


@pytest.mark.parametrize(
    "pack",
    [
        zipped,
        lambda files: zipped(files, zipfile.ZIP_STORED),
        lambda files: zipped(files, zipfile.ZIP_LZMA),
        lambda files: mail(files).as_bytes(),
        lambda files: b"\xef\xbb\xbf" + mail(files).as_bytes().replace(b"\n", b"\r\n"),
        lambda files: b"Received: from relay\n" * 500 + mail(files).as_bytes(),
        lambda files: to_bytes(portfolio_of(files)),
    ],
)
def test_a_member_gets_the_report_that_it_would_get_alone(pack):
    report = check(pack({"scan.pdf": SCAN, "notes.docx": WORD, "upload": SOUND}))
    assert report.verdict == "fail"
    assert [replace(m, path="<bytes>") for m in report.members] == [check(SCAN), check(SOUND)]
    assert report.other_files == ("<bytes>!notes.docx",)


def test_forwarded_mail_and_archives_within_archives():
    inner = zipped({"deep/b.pdf": SCAN, "words.zip": zipped({"c.docx": WORD})})
    outer = mail({"saved.eml": mail({"d.pdf": SOUND}).as_bytes()})
    outer.add_attachment(mail({"a.pdf": SOUND, "job.zip": inner}))
    report = check(outer.as_bytes())
    expected = {"saved.eml!d.pdf": "pass", "a.pdf": "pass", "job.zip!deep/b.pdf": "fail"}
    assert outcomes(report) == expected
    assert report.members[-1].other_files == ("<bytes>!job.zip!words.zip!c.docx",)
    for path, content in (("job.zip!deep/b.pdf", SCAN), ("a.pdf", SOUND)):
        source = Input("<bytes>", outer.as_bytes())
        found = unpacking.member_input(source, report, f"<bytes>!{path}", Settings(), Event())
        assert found.content == content


def test_forwarded_mail_in_base64_and_a_mailbox_of_two():
    inner = base64.encodebytes(mail({"a.pdf": SCAN}).as_bytes())
    head = b"MIME-Version: 1.0\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n"
    assert outcomes(check(head + inner)) == {"a.pdf": "fail"}
    mails = (mail({"a.pdf": content}).as_bytes() for content in (SOUND, SCAN))
    box = b"".join(b"From - Mon Jan  4 10:00:00 2027\n" + each for each in mails)
    assert outcomes(check(box)) == {"a.pdf": "pass", "a (2).pdf": "fail"}


def test_a_forwarded_mail_whose_parts_cannot_be_read_does_not_pass():
    inner = mail({"b.pdf": SCAN})
    inner.set_boundary("inner")
    outer = mail({"a.pdf": SOUND})
    outer.add_attachment(inner)
    assert check(outer.as_bytes().replace(b'"inner"', b'"other"')).error_code == "damaged"


def test_a_logo_in_the_signature_is_no_file_but_a_photograph_is():
    message = mail({"Übersetzung 合同.pdf": SOUND})
    for name, size in (("logo.png", 5_000), ("passport.jpg", 400_000)):
        options = {"filename": name, "cid": f"<{name}>", "disposition": "inline"}
        message.add_attachment(bytes(size), "image", "png", **options)
    report = check(message.as_bytes())
    assert outcomes(report) == {"Übersetzung 合同.pdf": "pass"}
    assert report.other_files == ("<bytes>!passport.jpg",)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Angebot für Müller.pdf", "cp850"),
        ("Доверенность.pdf", "cp866"),
        ("納品書・表.pdf", "cp932"),
        ("技术规格.pdf", "gbk"),
        ("위임장.pdf", "cp949"),
        ("Pełnomocnictwo.pdf", "cp852"),
        ("Procuração é.pdf", "utf-8"),
    ],
)
def test_names_from_windows_and_macos(name, encoding):
    written = unicodedata.normalize("NFD", name) if encoding == "utf-8" else name
    assert outcomes(check(named(b"in\\" + written.encode(encoding)))) == {f"in/{name}": "pass"}


def test_a_name_in_the_unicode_field_is_preferred():
    field = struct.pack("<BL", 1, zlib.crc32(b"??.pdf")) + "合同.pdf".encode()
    archive = named(b"??.pdf", struct.pack("<HH", 0x7075, len(field)) + field)
    assert outcomes(check(archive)) == {"合同.pdf": "pass"}


def test_system_files_are_passed_over_but_no_name_hides_a_pdf():
    files = [("a.pdf", SOUND), ("a (2).pdf", SOUND), ("a.pdf", SCAN), ("._b.pdf", SCAN)]
    files += [("__MACOSX/._a.pdf", b"\0\5\x16\7"), (".DS_Store", b"\0"), ("in/", b"")]
    report = check(zipped(files))
    assert list(outcomes(report).items()) == [
        ("a.pdf", "pass"),
        ("a (2).pdf", "pass"),
        ("a (3).pdf", "fail"),
        ("._b.pdf", "fail"),
    ]
    assert not report.other_files


def test_deflate64():
    packed = (deflater := Deflater()).deflate(SCAN) + deflater.flush()
    archive = raw_zip(b"a.pdf", packed, len(SCAN), method=9, crc=zlib.crc32(SCAN))
    assert outcomes(check(archive)) == {"a.pdf": "fail"}


@pytest.mark.parametrize(
    ("password", "expected"),
    [
        (None, {"<bytes>": "password_needed"}),
        ("no", {"<bytes>": "wrong_password"}),
        ("sésame", {"a.pdf": "fail"}),
    ],
)
def test_a_locked_archive(password, expected):
    assert outcomes(check(with_aes(SCAN, "sésame"), password=password)) == expected


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (zipped({}), "no_pdf"),
        (zipped({"a.docx": WORD, "in.zip": zipped({"b.txt": b"b"})}), "no_pdf"),
        (mail({}).as_bytes(), "no_pdf"),
        (WORD, "office_file"),
        (zipped({"a.pdf": SOUND})[:-30], "truncated"),
        (mail({"a.pdf": SOUND, "b.pdf": SCAN}).as_bytes()[:-2000], "truncated"),
        (b"From: a@example.org\nContent-Type: application/pkcs7-mime\n\nMIAG", "other_format"),
        (zipped({"a.pdf": SOUND, "more.rar": b"Rar!\x1a\x07\0"}), "other_format"),
        (zipped({"a.pdf": SOUND, "b.pdf": b"<html>"}), "not_pdf"),
        (raw_zip(b"a.pdf", SOUND, len(SOUND), crc=1), "damaged"),
        (raw_zip(b"a.pdf", SOUND, len(SOUND), method=98), "other_format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_was_not_checked_never_passes(content, code):
    report = check(content)
    assert (report.verdict, report.error_code) == ("error", code)


@given(st.sampled_from(["zip", "mail"]), st.floats(0, 1), st.binary(min_size=1, max_size=6))
def test_damage_never_passes_a_scan_or_breaks_the_checker(kind, place, noise):
    files = {"a.pdf": b"%PDF-1.4 cut short"}
    content = zipped(files) if kind == "zip" else mail(files).as_bytes()
    at = int(place * len(content))
    report = check(content[:at] + noise + content[at + len(noise) :])
    assert report.verdict == "error" and report.error_code != "internal"


def test_limits_cover_all_depths():
    inner = zipped({"a.pdf": SOUND, "b.pdf": SOUND})
    archive = zipped({"1.zip": inner, "2.zip": inner})
    assert limited(archive, members=6, nesting=2).verdict == "pass"
    assert "--max-members" in limited(archive, members=5).error
    assert "--max-nesting" in limited(archive, nesting=1).error
    large = zipped({"a.pdf": SOUND + bytes(600_000)})
    assert (
        "--max-unpacked" in limited(zipped({"1.zip": large, "2.zip": large}), unpacked_mb=1).error
    )


def test_a_bomb_is_refused_by_the_size_that_it_states():
    packed = zlib.compress(b"%PDF-" + bytes(1 << 20), wbits=-15)
    assert "too large to unpack" in check(raw_zip(b"a.pdf", packed, 10**9, method=8)).error
    assert "--max-unpacked" in limited(raw_zip(b"a.pdf", packed, 10**9, 8), unpacked_mb=900).error
    assert check(raw_zip(b"a.pdf", packed, 100, method=8)).error_code == "damaged"


@pytest.mark.integration
def test_a_hang_costs_one_page_of_one_member():
    archive = zipped({"a.pdf": SOUND, "b.pdf": with_endless_pages(2, 1), "c.pdf": SCAN})
    report = limited(archive, page_seconds=HANG_SECONDS)
    assert outcomes(report) == {"a.pdf": "pass", "b.pdf": "timeout", "c.pdf": "fail"}
    assert [page.verdict for page in report.members[1].pages] == ["error", "pass"]


def test_batches_and_workers_change_no_report(save, monkeypatch):
    files = {f"{n}.pdf": SCAN if n % 4 == 0 else SOUND for n in range(9)}
    path = save("job.zip", zipped({"in.zip": zipped(files), **files}))
    alone = textlayer.check(path, settings=Settings(jobs=1))
    monkeypatch.setattr(unpacking, "BATCH_BYTES", 1)
    monkeypatch.setattr("textlayer.workers.local.SHARE_WITH_NEW_SECONDS", 0)
    assert textlayer.check(path, settings=Settings(jobs=2)) == alone
    assert len(outcomes(alone)) == 18


def test_verify_takes_no_archive(save):
    report = textlayer.verify(save("a.zip", zipped({"a.pdf": SOUND})), save("a.txt", b"words"))
    assert (report.verdict, report.error_code) == ("error", "other_format")


def test_archives_in_a_folder_are_opened_only_if_asked_for(cli, save, tmp_path):
    save("in/a.pdf", SOUND), save("in/._a.pdf", b"\0\5\x16\7")
    save("in/b.ZIP", zipped({"b.pdf": SCAN}))

    def verdicts(**options):
        settings = textlayer.load_settings(isolated=True, **options)
        reports = textlayer.check_many([tmp_path / "in"], settings=settings, in_order=True)
        return [report.verdict for report in reports]

    assert verdicts() == ["pass"]
    assert verdicts(profile="translation") == verdicts(archives=True) == ["pass", "fail"]
    arguments = "check", "in", "--archives", "-o", "out.jsonl", "--resume"
    first, again = cli(*arguments), cli(*arguments)
    assert (first.returncode, again.returncode) == (1, 1)
    assert "in/b.ZIP!b.pdf" in first.stdout and "b.pdf" not in again.stdout
    assert "2 files: 1 passed, 1 failed." in again.stdout


def test_a_large_archive_has_a_short_report_in_every_format(save):
    files = {f"{n:02}.pdf": SCAN if n < 14 else SOUND for n in range(30)}
    report = textlayer.check(save("job.zip", zipped({**files, "z.pdf": b"", "a.docx": WORD})))
    text = render("text", [report])
    assert len(text.splitlines()) <= 45
    assert "job.zip: 31 files inside: 16 passed, 14 failed, 1 could not be checked." in text
    assert text.splitlines()[1].startswith(f"  ERROR {report.path}!z.pdf: ")
    assert "And 5 more" in text and f"not PDFs: {report.path}!a.docx." in flowed(text)
    note = render("note", [report])
    assert "trouble with 15 of them" in note and len(note.splitlines()) < 16
    assert all(f'"{n:02}.pdf"' in note for n in range(14))
    rows = list(csv.reader(io.StringIO(render("csv", [report]))))
    assert sum(row[0].endswith(".pdf") for row in rows) == 31
    results = json.loads(render("sarif", [report]))["runs"][0]["results"]
    assert len(results) == 15 and "z.pdf" in results[0]["message"]["text"]


def test_an_email_with_one_pdf_reads_as_that_pdf(save):
    text = render("text", [textlayer.check(save("a.eml", mail({"b.pdf": SCAN}).as_bytes()))])
    assert "a.eml!b.pdf: The text cannot be trusted" in text and "What to do" in text


def test_no_content_withholds_the_names_inside():
    archive = zipped({"secret.zip": zipped({"secret.pdf": b"", "secret.docx": WORD})})
    report = check(archive, settings=Settings(no_content=True))
    assert "secret" not in render("json", [report])
    assert outcomes(report) == {"1!1": "empty"}
