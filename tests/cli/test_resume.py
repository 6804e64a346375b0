"""`--resume` keeps what is done and still true, and checks the rest."""

import json
import os
import subprocess
import sys
import time

import pytest
from support import sample

from textlayer import Settings
from textlayer.inputs import resume_key

FAILING, SOUND = sample("scanned-text"), sample("scanned-text.sound")


@pytest.mark.integration
def test_a_killed_run_resumes_to_the_bytes_of_an_unbroken_one(cli, save):
    paths = [save("00.pdf", FAILING.read_bytes()).name]
    paths += [save(f"{n:02}.pdf", SOUND.read_bytes()).name for n in range(1, 4)]
    whole = cli("--format", "jsonl", "-j", "2", *paths).stdout.encode()
    output, partial = cli.folder / "out.jsonl", cli.folder / "out.jsonl.partial"
    command = [sys.executable, "-m", "textlayer", "--files-from", "-", "-j", "1", "-o", output]
    with subprocess.Popen(
        command, cwd=cli.folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        process.stdin.write("\n".join([*paths[:2], ""]).encode())  # left open: it cannot finish
        process.stdin.flush()
        while process.poll() is None and not (partial.exists() and partial.stat().st_size):
            time.sleep(0.05)
        process.kill()
    assert not output.exists()
    done = partial.read_bytes()
    partial.write_bytes(whole[: len(done) + 40])

    resumed = cli(*paths, "-o", output, "--resume")
    assert output.read_bytes() == whole
    assert not partial.exists()
    assert resumed.returncode == 1
    assert "4 files: 3 passed, 1 failed." in resumed.stdout


def test_resume_takes_up_redirected_output_and_keeps_repeated_paths(cli, save):
    whole = cli("--format", "jsonl", SOUND, SOUND).stdout.encode()
    output = save("out.jsonl", whole[:-1])
    assert cli(SOUND, SOUND, "-o", output, "--resume").returncode == 0
    assert output.read_bytes() == whole


def marked(output):
    """Marks each line, so that one which is kept can be told from one that is made again."""
    lines = [json.loads(line) | {"kept": True} for line in output.read_text().splitlines()]
    output.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


def kept(output):
    lines = map(json.loads, output.read_text().splitlines())
    return [(line["path"], line["verdict"], "kept" in line) for line in lines]


def test_resume_checks_again_what_has_changed_and_keeps_the_order(cli, save):
    for name in ("other.pdf", *(f"in/{letter}.pdf" for letter in "abcd")):
        save(name, SOUND.read_bytes())
    cli("other.pdf", "in", "-o", output := cli.folder / "out.jsonl")
    marked(output)
    changed = cli.folder / "in/b.pdf"
    before = changed.stat()
    changed.write_bytes(b" " * before.st_size)
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns))
    (cli.folder / "in/d.pdf").unlink()
    assert cli("in", "-o", output, "--resume", "--jobs", 1).returncode == 2
    assert kept(output) == [
        ("other.pdf", "pass", True),
        ("in/a.pdf", "pass", True),
        ("in/b.pdf", "error", False),
        ("in/c.pdf", "pass", True),
    ]


@pytest.mark.parametrize(
    "first",
    [["a.pdf", "--pages", "1"], ["a.pdf", "--no-content"], ["verify", "a.pdf", "a.txt"], "old"],
)
def test_resume_keeps_no_line_of_another_kind_of_run(cli, save, first):
    save("a.pdf", SOUND.read_bytes())
    save("a.txt", b"Some words.")
    output = save("out.jsonl", b'{"schema":1,"path":"a.pdf","verdict":"fail"}\n')
    if first != "old":
        cli(*first, "-o", output)
    marked(output)
    assert cli("a.pdf", "-o", output, "--resume").returncode == 0
    assert kept(output) == [("a.pdf", "pass", False)]


def test_resume_checks_again_the_files_that_only_release_0_1_s_lines_name(cli, save):
    names = ("a.pdf", "b.pdf", "excluded.pdf")
    for name in names:
        save(name, SOUND.read_bytes())
    lines = (f'{{"schema":1,"path":"{name}","verdict":"fail"}}\n' for name in (*names, "gone.pdf"))
    marked(output := save("out.jsonl", "".join(lines).encode()))
    assert cli("b.pdf", "-o", output, "--resume", "--exclude", "excluded.pdf").returncode == 0
    assert kept(output) == [("b.pdf", "pass", False), ("a.pdf", "pass", False)]


def test_the_resume_key_depends_on_the_version_and_not_on_the_password(monkeypatch):
    digest = resume_key.settings_digest(Settings(password="a"))
    assert digest == resume_key.settings_digest(Settings(password="b", jobs=3))
    monkeypatch.setattr(resume_key, "__version__", "99")
    assert digest != resume_key.settings_digest(Settings(password="a"))


@pytest.mark.parametrize("slip", [[SOUND, "--files-from", "lsit.txt"], ["arhcive/"]])
def test_a_slip_in_the_command_does_not_cost_an_unfinished_run(cli, save, slip):
    partial = save("out.jsonl.partial", line := b'{"schema":1,"path":"a.pdf"}\n')
    assert cli(*slip, "-o", "out.jsonl").returncode == 2
    assert partial.read_bytes().startswith(line)


@pytest.mark.parametrize("content", [b"my notes", b'{"id": 1}\n'])
def test_resume_leaves_a_file_that_it_did_not_write(cli, save, content):
    output = save("out.jsonl", content)
    done = cli(SOUND, "-o", output, "--resume")
    assert (done.returncode, "line 1 of" in done.stderr) == (2, True)
    assert output.read_bytes() == content


def test_the_total_of_a_resumed_quote_has_the_words_of_the_earlier_run(cli):
    quote = "--profile", "translation", "-o", "out.jsonl"
    whole = cli(SOUND, FAILING, *quote).stdout.splitlines()[0]
    cli(SOUND, *quote)
    assert "of 2 files" in whole
    assert cli(SOUND, FAILING, *quote, "--resume").stdout.splitlines()[0] == whole
