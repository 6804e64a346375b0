import json
import os
import sys
import threading
from subprocess import PIPE, Popen

import pytest
from support import sample

from textlayer import UsageError, load_settings
from textlayer.cli.path_list import listed_paths
from textlayer.inputs.sources import find_inputs

NAMES = ["a b.pdf", "#1.pdf", "résumé.pdf"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX names and links")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def found(*paths, force=False, **policy):
    skipped = []
    inputs = find_inputs(paths, load_settings(**policy), lambda: skipped.append(1), force)
    return [source.path.replace(os.sep, "/") for source in inputs], len(skipped)


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(NAMES).encode(),
        "\r\n\r\n".join([*NAMES, " "]).encode("utf-8-sig"),
        "\r\n".join(NAMES).encode("utf-16"),
        "\r".join(NAMES).encode(),
        "".join(f' "{name}"\t\n' for name in NAMES).encode(),
        "".join(f"{name}\0" for name in NAMES).encode(),
    ],
)
def test_a_list_is_read_however_it_was_saved(save, content):
    assert list(listed_paths(str(save("list.txt", content)))) == NAMES


@posix_only
def test_a_name_that_really_ends_in_a_space_is_not_taken_for_its_neighbour(save):
    save("a.pdf ", b"")
    assert list(listed_paths(str(save("list.txt", b"a.pdf \n-\n")))) == ["a.pdf ", "./-"]


@pytest.mark.parametrize(("content", "cause"), [(b"\n", "names no file"), (b"%PDF-1", "not a PDF")])
def test_what_is_no_list_is_refused(save, content, cause):
    with pytest.raises(UsageError, match=cause):
        list(listed_paths(str(save("list.txt", content))))


def test_a_list_on_stdin_follows_the_named_paths(cli, save):
    save("a.pdf", sample("scanned-text.sound").read_bytes())
    reports, code = cli.reports("a.pdf", "--files-from", "-", stdin=b"gone.pdf\na.pdf\n")
    assert [(r["path"], r["verdict"]) for r in reports] == [
        ("a.pdf", "pass"),
        ("gone.pdf", "error"),
        ("a.pdf", "pass"),
    ]
    assert code == 2


@posix_only
def test_a_list_is_read_where_the_locale_is_ascii(cli_process, save):
    save("résumé.pdf", sample("scanned-text.sound").read_bytes())
    bare = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert cli_process("--files-from", "-", stdin="résumé.pdf".encode(), env=bare).returncode == 0


def test_excludes_spare_named_files_unless_forced(save):
    for name in ("in/a.pdf", "in/old/b.pdf", "in/old/keep.pdf"):
        save(name, b"")
    assert found("in", exclude=["**/old/*", "!keep.pdf"]) == (
        ["in/a.pdf", "in/old/keep.pdf"],
        1,
    )
    assert found("in/old/b.pdf", exclude="old") == (["in/old/b.pdf"], 0)
    assert found("in/old", exclude=["old/", "b.pdf"]) == (["in/old/keep.pdf"], 1)
    assert found("in/old/b.pdf", exclude="old", force=True) == ([], 1)


def test_a_pdf_whose_name_does_not_say_so_is_found_by_its_content(save):
    for name in ("upload", "a.pdf.1", "a.pdf.bak", "logo.ai", ".git/lfs/3f2a"):
        save(f"in/{name}", b"%PDF-1.7")
    save("in/README", b"On %PDF-")
    assert found("in")[0] == found("in/")[0] == ["in/a.pdf.1", "in/upload"]


def test_wildcards_work_where_the_shell_leaves_them(save):
    for name in ("in [1]/b.pdf", "in [1]/.a.pdf"):
        save(name, b"")
    assert found("in [1]/*.pdf", "none/*")[0] == ["in [1]/.a.pdf", "in [1]/b.pdf", "none/*"]


@posix_only
def test_a_link_to_a_folder_is_counted_and_not_followed(save):
    save("in/a.pdf", b"").with_name("loop").symlink_to(".")
    assert found("in") == (["in/a.pdf"], 1)


@posix_only
def test_a_file_named_like_an_option_cannot_switch_the_gate_off(cli, save):
    for name in ("--exclude=*.pdf", "scan.pdf"):
        save(name, sample("scanned-text").read_bytes())
    done = cli("check", "--force-exclude", "--exclude=*.pdf", "scan.pdf")
    assert (done.returncode, done.stdout) == (2, "")
    assert "both an option and a file" in done.stderr
    reports, code = cli.reports("--", "--exclude=*.pdf", "scan.pdf")
    assert (len(reports), code) == (2, 1)


@pytest.mark.parametrize("pattern", ["in/old [1]", "in/old [1]/b.pdf", "in/*/b.*"])
@pytest.mark.parametrize("start", [".", "in", "elsewhere"])
def test_an_absolute_path_can_be_excluded(save, tmp_path, monkeypatch, pattern, start):
    for name in ("in/a.pdf", "in/old [1]/b.pdf", "elsewhere/c.pdf"):
        save(name, b"")
    monkeypatch.chdir(start)
    for folder in (str(tmp_path / "in"), os.path.relpath(tmp_path / "in")):
        paths, skipped = found(folder, exclude=str(tmp_path / pattern))
        assert ([path[-5:] for path in paths], skipped) == (["a.pdf"], 1)


@posix_only
def test_an_anchored_pattern_is_not_taken_for_a_folder_above_the_project(save, tmp_path):
    top = tmp_path.parts[1]
    for name in ("a.pdf", f"{top}/b.pdf"):
        save(name, b"")
    assert found(".", exclude=f"/{top}/") == (["./a.pdf"], 1)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("pyproject.toml", "[tool.TextLayer]"),
        ("pyproject.toml", "[Tool.TEXTLAYER]"),
        ("textlayer.toml", "[Tool.TextLayer]"),
        ("TextLayer.toml", ""),
    ],
)
def test_a_config_is_found_in_any_letter_case(save, name, table):
    save(name, f'{table}\nfail-on = "warning"'.encode())
    assert load_settings().policy.fail_on == "warning"


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\0"])
@pytest.mark.integration
def test_each_path_on_stdin_is_answered_before_the_next_is_sent(save, end):
    save("a.pdf", sample("scanned-text.sound").read_bytes())
    command = [sys.executable, "-m", "textlayer", "--files-from", "-", "--format", "jsonl", "-j1"]
    with Popen(
        [*command, "--exclude=x.pdf", "--force-exclude"], stdin=PIPE, stdout=PIPE
    ) as process:
        (deadline := threading.Timer(300, process.kill)).start()
        verdicts = []
        for name in (b"a.pdf", b"gone.pdf", b"a.pdf"):
            process.stdin.write(name + end + b"x.pdf" + end)
            process.stdin.flush()
            verdicts.append(json.loads(process.stdout.readline())["verdict"])
        deadline.cancel()
    assert (verdicts, process.returncode) == (["pass", "error", "pass"], 2)
