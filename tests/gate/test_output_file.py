import json
import os
import subprocess
import sys
import time

import pytest
from support import sample

from textlayer import Settings
from textlayer.inputs import resume_key

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")
FAILING, SOUND = sample("scanned-text"), sample("scanned-text.sound")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_file_gets_the_format_that_its_name_implies_and_the_terminal_gets_text(cli):
    done = cli(FAILING, "-o", "report.JSON")
    assert (done.returncode, done.stdout[:4]) == (1, "FAIL")
    assert json.loads((cli.folder / "report.JSON").read_text())[0]["verdict"] == "fail"
    assert names(cli.folder) == ["report.JSON"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["upload", "-o", "./upload"],
        ["--files-from", "list.txt", "-o", "upload"],
        ["--files-from", "list.txt", "-o", "list.txt"],
        ["upload", "-o", "textlayer.toml"],
        ["-o", "first.pdf", "upload"],
        ["-o", "upload", "first.pdf"],
    ],
)
def test_an_input_is_never_overwritten(cli, save, arguments):
    pdf = SOUND.read_bytes()
    files = {"upload": pdf, "first.pdf": pdf, "list.txt": b"upload", "textlayer.toml": b""}
    for name, content in files.items():
        save(name, content)
    done = cli("--format", "jsonl", *arguments)
    assert (done.returncode, "overwrite" in done.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in cli.folder.iterdir()} == files


def test_plain_text_is_not_written_under_the_name_of_a_spreadsheet(cli):
    done = cli(SOUND, "-o", "quote.xlsx")
    assert (done.returncode, ".csv" in done.stderr, names(cli.folder)) == (2, True, [])


def test_a_run_that_ends_early_leaves_the_old_file_as_it_was(cli, save):
    old = save("report.json", b"old")
    assert cli(SOUND, "--files-from", "gone.txt", "-o", old).returncode == 2
    assert (old.read_bytes(), names(cli.folder)) == (b"old", ["report.json"])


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
@pytest.mark.integration
def test_resume_keeps_no_line_of_another_kind_of_run(cli, save, first):
    save("a.pdf", SOUND.read_bytes())
    save("a.txt", b"Some words.")
    output = save("out.jsonl", b'{"schema":1,"path":"a.pdf","verdict":"fail"}\n')
    if first != "old":
        cli(*first, "-o", output)
    marked(output)
    assert cli("a.pdf", "-o", output, "--resume").returncode == 0
    assert kept(output) == [("a.pdf", "pass", False)]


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


def shell(cli, command):
    """Runs a line of sh, in which `textlayer` is the command under test."""
    define = f'textlayer() {{ "{sys.executable}" -m textlayer "$@"; }}; '
    options = {"cwd": cli.folder, "capture_output": True, "text": True, "timeout": 120}
    return subprocess.run(["sh", "-c", define + command], **options)


@on_linux
@pytest.mark.parametrize(
    "command",
    [
        "textlayer --files-from - -o list.txt < list.txt",
        "cat list.txt | textlayer --files-from - -o list.txt",
        "cat list.txt | textlayer verify a.pdf - -o list.txt",
        "ln -s a.pdf link.txt; textlayer b.pdf -o link.txt",
        "chmod a-w list.txt; textlayer a.pdf -o list.txt",
    ],
)
@pytest.mark.integration
def test_output_spares_stdin_links_and_read_only_files(cli, save, command):
    files = {"a.pdf": SOUND.read_bytes(), "b.pdf": SOUND.read_bytes(), "list.txt": b"a.pdf\n"}
    for name, content in files.items():
        save(name, content)
    done = shell(cli, command)
    assert (done.returncode, "overwrite" in done.stderr) == (2, True)
    assert {name: (cli.folder / name).read_bytes() for name in files} == files


@on_linux
@pytest.mark.parametrize("target", ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"])
@pytest.mark.integration
def test_output_to_an_open_log_adds_to_it(cli, save, target):
    log = save("log", b"earlier\n")
    assert shell(cli, f"textlayer '{SOUND}' --format jsonl -o {target} log").returncode == 0
    earlier, report = log.read_text().splitlines()
    assert (earlier, json.loads(report)["verdict"]) == ("earlier", "pass")


@on_linux
@pytest.mark.parametrize(("stdout", "code"), [("| true", 0), (">/dev/full", 2), (">&-", 1)])
@pytest.mark.integration
def test_the_report_file_is_written_whatever_befalls_stdout(cli, stdout, code):
    done = shell(cli, f"textlayer '{FAILING}' -o r.json {stdout}")
    assert (done.returncode, "No space" in done.stderr) == (code, code == 2)
    assert json.loads((cli.folder / "r.json").read_text())[0]["verdict"] == "fail"


@on_linux
@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("textlayer - <&-", 2, "cannot read stdin: it is closed"),
        ("textlayer --files-from - 0>file", 2, "cannot read stdin"),
        ("textlayer {} >&-", 2, "stdout: it is closed"),
        ("textlayer {} >/dev/full", 2, "No space left"),
        ("textlayer {} --format json >/dev/full", 2, "No space left"),
        ("textlayer --version >/dev/full", 2, "No space left"),
        ("textlayer {} 2>&- <&-", 0, ""),
        ("textlayer --format no {} 2>/dev/full", 2, ""),
        ("mkdir gone; cd gone; rmdir ../gone; textlayer {}", 2, "working directory"),
    ],
)
@pytest.mark.integration
def test_trouble_with_the_surroundings_is_named(cli, command, code, message):
    done = shell(cli, command.format(f"'{SOUND}'"))
    assert (done.returncode, message in done.stderr) == (code, True)
    assert "internal" not in done.stderr and len(done.stderr.splitlines()) <= 1


@pytest.mark.parametrize("content", [b"my notes", b'{"id": 1}\n'])
def test_resume_leaves_a_file_that_it_did_not_write(cli, save, content):
    output = save("out.jsonl", content)
    done = cli(SOUND, "-o", output, "--resume")
    assert (done.returncode, "line 1 of" in done.stderr) == (2, True)
    assert output.read_bytes() == content


@on_linux
def test_a_full_disk_is_an_error_that_says_so(cli):
    done = cli(SOUND, "--format", "json", "-o", "/dev/full")
    assert (done.returncode, "cannot write /dev/full" in done.stderr) == (2, True)


def test_a_jsonl_run_loads_nothing_heavy_in_the_parent(cli):
    script = (
        "import sys, textlayer.cli\n"
        "try: textlayer.cli.main()\n"
        "finally: print(*sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "--format", "jsonl", FAILING]
    done = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True)
    loaded = set(done.stderr.split())
    assert (done.returncode, "typer" in loaded) == (1, True)
    assert not loaded & {"rich", "pymupdf", "pathspec", "tomllib"}
