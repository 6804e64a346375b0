import json
import subprocess
import sys

import pytest
from support import sample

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


@on_linux
def test_a_full_disk_is_an_error_that_says_so(cli):
    done = cli(SOUND, "--format", "json", "-o", "/dev/full")
    assert (done.returncode, "cannot write /dev/full" in done.stderr) == (2, True)
