"""A hang or a crash costs one page or file, and the batch goes on."""

import pytest
from processes import at_startup, checking, next_report, spinning_worker
from support import HANG_SECONDS

from synthetic_samples.costly import with_endless_pages, with_greedy_pages
from synthetic_samples.recipes.portfolio import portfolio_of
from synthetic_samples.typeset import prose, to_bytes, write

pytestmark = pytest.mark.integration


def verdicts(report):
    return [page["verdict"] for page in report["pages"]]


def sabotage(folder, action):
    """Makes a real rule do `action` on page 2, or on the whole of any file with 6 pages."""
    return at_startup(
        folder,
        f"""
        import ctypes, os, sys
        if "-c" in sys.orig_argv:
            from textlayer.rules import all_rules
            def on_page(page, settings):
                if page.number == 2 and page.width == 300:
                    {action}
                return ()
            def on_document(document, settings):
                if len(document.pages) == 6:
                    {action}
                return ()
            vars(all_rules()["blank-page"]).update(check_page=on_page, check_document=on_document)
        """,
    )


def with_narrow_second_page():
    document = prose(pages=2)
    write(document.new_page(1, width=300), width=30)
    return document


@pytest.mark.parametrize("pages", [3, 9])
def test_hang_costs_one_page(cli, save, pages):
    stuck, sound = save("stuck.pdf", with_endless_pages(pages, 2)), save("sound.pdf", prose())
    (first, second), code = cli.reports(stuck, sound, "--timeout", HANG_SECONDS, "--jobs", 1)
    assert verdicts(first) == ["pass", "error"] + ["pass"] * (pages - 2)
    assert first["error"] == f"page 2: no progress within the limit of {HANG_SECONDS} s (--timeout)"
    assert (first["verdict"], second["verdict"], code) == ("error", "pass", 2)


def test_memory_blow_up_costs_one_page(cli, save):
    greedy = save("greedy.pdf", with_greedy_pages(3, 2))
    (report,), code = cli.reports(greedy, "--max-memory", 200)
    assert (verdicts(report), code) == (["pass", "error", "pass"], 2)
    assert "limit of 200 MB of memory" in report["error"]


def test_file_of_hanging_pages_is_given_up_alike_by_any_number_of_workers(cli, save):
    stuck = save("stuck.pdf", with_endless_pages(12, 2, 9, 10))
    options = (stuck, "--timeout", HANG_SECONDS, "--max-lost-pages", 1)
    (report,), _ = cli.reports(*options, "--jobs", 1)
    assert verdicts(report) == ["pass"] + ["error"] * 11
    assert "given up after page 2" in report["pages"][-1]["error"]
    assert cli.reports(*options, "--jobs", 3) == ([report], 2)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("ctypes.string_at(1)", "the worker process crashed"),
        ("os._exit(7)", "the worker process crashed (exit status 7)"),
        ("1 / 0", "internal error in textlayer (ZeroDivisionError"),
    ],
)
def test_rule_that_crashes_or_raises_gives_an_error(cli_process, save, tmp_path, action, cause):
    files = save("a.pdf", with_narrow_second_page()), save("b.pdf", prose(pages=6))
    (by_page, whole), code = cli_process.reports(*files, "-j", 1, env=sabotage(tmp_path, action))
    assert (verdicts(by_page), code) == (["pass", "error", "pass"], 2)
    assert by_page["error"].startswith(f"page 2: {cause}")
    assert whole["verdict"] == "error" and cause in whole["error"]
    assert verdicts(whole) == ["pass"] * 6


def test_nothing_that_a_worker_prints_gets_out(cli_process, save, tmp_path):
    noise = "print('noise'), os.write(1, b'noise'), os.write(2, b'noise')"
    file = save("a.pdf", with_narrow_second_page())
    done = cli_process(file, "--format", "jsonl", env=sabotage(tmp_path, noise))
    assert (done.returncode, done.stderr) == (0, "")
    assert "noise" not in done.stdout


def test_killed_worker_loses_no_result(cli, save):
    files = [save(f"{n}.pdf", to_bytes(prose(pages=n))) for n in (1, 9, 3)] * 40
    with checking(*files, "--jobs", 2) as process:
        reports = [next_report(process)]
        process.children()[0].kill()  # the unread pipe has held the run back until now
        reports += [next_report(process) for _ in files[1:]]
        assert process.wait() == 0
    assert reports == cli.reports(*files[:3])[0] * 40


def test_page_whose_worker_is_killed_twice_is_reported(save):
    with checking(save("a.pdf", with_endless_pages(3, 2)), "-j", 1, "--timeout", 600) as process:
        for _ in range(2):
            worker = spinning_worker(process)
            worker.kill()
            worker.wait()
        report = next_report(process)
    assert verdicts(report) == ["pass", "error", "pass"]
    assert "the worker process" in report["error"]


def test_hang_in_a_portfolio_costs_one_of_its_files(cli, save):
    sound = to_bytes(prose())
    members = {"a.pdf": sound, "b.pdf": with_endless_pages(1, 1), "c.pdf": sound}
    (report,), code = cli.reports(save("all.pdf", portfolio_of(members)), "--timeout", HANG_SECONDS)
    assert [member["verdict"] for member in report["members"]] == ["pass", "error", "pass"]
    assert code == 2 and "no progress" in report["error"]
