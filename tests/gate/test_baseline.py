"""A baseline accepts the faults that a project has, and nothing else."""

import cProfile
import hashlib
import json
import pickle

import pytest
from support import flowed, sample, zipped

import textlayer
from synthetic_samples.typeset import prose, scan_of, to_bytes
from textlayer.config.baseline import Entry, baseline_text
from textlayer.workers.protocol import send

SOUND, SCAN = to_bytes(prose()), to_bytes(scan_of(prose(pages=2)))
FORM = sample("form-text").read_bytes()


def digest(content):
    return hashlib.sha256(content).hexdigest()


def verdict(content, baseline):
    settings = textlayer.load_settings(isolated=True, baseline=baseline)
    return textlayer.check(content, settings=settings).verdict


def test_a_gate_is_adopted_in_one_command_and_then_reports_only_what_is_new(cli, save, tmp_path):
    files = {"scan.pdf": SCAN, "a/form é.pdf": FORM, "old.pdf": SCAN + b"\n"}
    for name, content in (files | {f"{n}.pdf": SOUND for n in range(5)}).items():
        save(f"docs/{name}", content)
    assert cli("check", "docs", "--write-baseline", "known.toml").returncode == 0
    assert (tmp_path / "known.toml").read_text(encoding="utf-8").split("\n\n")[1:] == [
        f'["docs/a/form é.pdf"]\nsha256 = "{digest(FORM)}"\nwarnings.form-text = "all"',
        f'["docs/old.pdf"]\nsha256 = "{digest(files["old.pdf"])}"\nscanned-text = "1-2"',
        f'["docs/scan.pdf"]\nsha256 = "{digest(SCAN)}"\nscanned-text = "1-2"\n',
    ]
    save("textlayer.toml", b'baseline = "known.toml"')
    green = cli("check", "docs")
    assert green.returncode == 0 and len(green.stdout.splitlines()) <= 6
    assert "5 findings in the baseline." in green.stdout

    (tmp_path / "docs/scan.pdf").rename(tmp_path / "docs/moved.pdf")
    (tmp_path / "docs/a/form é.pdf").unlink()
    save("docs/old.pdf", SCAN + b"\n\n")
    red = cli("check", "docs")
    assert red.returncode == 1
    assert "FAIL docs/old.pdf" in red.stdout and "moved.pdf" not in red.stdout
    assert "docs/a/form é.pdf (gone), docs/old.pdf (changed)." in flowed(red.stdout)


def test_what_could_not_be_checked_is_never_recorded(cli, save, tmp_path):
    save("cut.pdf", SCAN[:-300]), save("a.zip", zipped({"secret.pdf": SCAN, "b.pdf": b""}))
    paths = "cut.pdf", "a.zip"
    assert cli("check", *paths, "--write-baseline", "known.toml").returncode == 2
    written = (tmp_path / "known.toml").read_text()
    assert f'["a.zip!{digest(SCAN)[:12]}"]' in written and written.count("sha256") == 1
    done = cli("check", *paths, "--baseline", "known.toml")
    assert done.returncode == 2 and "1 passed, 2 could not be checked" in done.stdout


def test_a_run_on_some_files_neither_drops_nor_blames_the_others(cli, save, tmp_path):
    entries = {
        "../a.pdf": Entry(digest(SCAN), {"scanned-text": "1-2", "retired-rule": "1"}),
        "../b.pdf": Entry(digest(FORM), {"form-text": "all"}),
    }
    known = save("ci/known.toml", baseline_text(entries).encode())
    save("a.pdf", SCAN), save("b.pdf", FORM)
    done = cli("check", "a.pdf", "--baseline", known, "--format", "json")
    assert json.loads(done.stdout)[0]["pages"][0]["action"] == "ocr"
    assert "baseline: ../a.pdf (no retired-rule). " in done.stderr and done.returncode == 0
    cli("check", "a.pdf", "--write-baseline", known)
    assert known.read_text() == baseline_text(entries).replace('retired-rule = "1"\n', "")


def test_a_fault_that_grows_from_warning_to_error_is_new(cli, save):
    save("form.pdf", FORM)
    graver = "--severity", "form-text=error"
    cli("check", "form.pdf", "--write-baseline", "mild.toml")
    cli("check", "form.pdf", "--write-baseline", "grave.toml", *graver)
    gate = "check", "form.pdf", "--fail-on", "warning", "--baseline"
    assert cli(*gate, "mild.toml").returncode == 0
    assert cli(*gate, "mild.toml", *graver).returncode == 1
    assert cli(*gate, "grave.toml").returncode == cli(*gate, "grave.toml", *graver).returncode == 0


def test_resuming_follows_a_changed_baseline(cli, save):
    save("a.pdf", SCAN)
    command = "check", "a.pdf", "--baseline", "known.toml", "-o", "out.jsonl", "--resume"
    save(
        "known.toml",
        baseline_text({"a.pdf": Entry(digest(SCAN), {"scanned-text": "1-2"})}).encode(),
    )
    assert cli(*command).returncode == 0
    again = cli(*command)
    assert again.returncode == 0 and "No longer" not in again.stdout
    save("known.toml", b"")
    assert cli(*command).returncode == 1


@pytest.mark.parametrize(
    ("pages", "encoding", "expected"),
    [
        ('"1-2"', "utf-8-sig", "pass"),
        ("[1, 2]", "utf-16", "pass"),
        ('"ALL"', "utf-8", "pass"),
        ("1", "utf-8", "fail"),
    ],
)
def test_a_baseline_as_people_save_it(save, pages, encoding, expected):
    text = f'\r\n["a.pdf"]\r\nSHA256 = "{digest(SCAN).upper()}"\r\nScanned_Text = {pages}\r\n'
    assert verdict(SCAN, save("known.toml", text.encode(encoding))) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "make it with --write-baseline"),
        ("<<<<<<< HEAD\n", "not valid TOML"),
        ('["a.pdf"]\nscanned-text = "1"', "'a.pdf': it needs its sha256"),
        (f'["a.pdf"]\nsha256 = "{"0" * 64}"\nscanned-text = "one"', "not a page range"),
    ],
)
def test_a_bad_baseline_is_named(save, tmp_path, text, words):
    if text:
        save("known.toml", text.encode())
    with pytest.raises(textlayer.UsageError, match=words):
        verdict(SOUND, tmp_path / "known.toml")


@pytest.mark.parametrize("name", ["a.pdf", "notes.txt", "pyproject.toml"])
def test_only_a_baseline_is_overwritten(cli, save, name):
    save("a.pdf", SCAN), save("notes.txt", b"Dear all"), save("pyproject.toml", b"[project]")
    before = (cli.folder / name).read_bytes()
    assert cli("check", "a.pdf", "--write-baseline", name).returncode == 2
    assert (cli.folder / name).read_bytes() == before


def test_a_large_baseline_is_read_once(save, monkeypatch):
    entries = {f"{n}.pdf": Entry(f"{n:064x}", {"scanned-text": "1-3"}) for n in range(10_000)}
    entries["a.pdf"] = Entry(digest(SCAN), {"scanned-text": "1-2"})
    known = save("known.toml", baseline_text(entries).encode())
    settings = textlayer.load_settings(isolated=True, baseline=known)
    assert textlayer.check(SCAN, settings=settings).verdict == "pass"
    known.unlink()
    sent = []

    def noted_send(pipe, request):
        sent.append(len(pickle.dumps(request)))
        send(pipe, request)

    monkeypatch.setattr("textlayer.workers.process.send", noted_send)
    with cProfile.Profile() as profile:
        assert len(list(textlayer.check_many([SOUND] * 30, settings=settings))) == 30
    # It is neither sent to a worker with each file, nor searched from end to end.
    assert max(sent) < len(SOUND) + len(entries)
    assert sum(function.callcount for function in profile.getstats()) < 30 * len(entries)
