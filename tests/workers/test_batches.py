"""Many files, and long ones, on several workers."""

import itertools
import json
from dataclasses import replace
from random import Random

import pymupdf
import pytest
from processes import at_startup, run_script
from support import HANG_SECONDS

import textlayer
from synthetic_samples import FOLDER
from synthetic_samples.costly import with_endless_pages
from synthetic_samples.typeset import prose, to_bytes
from textlayer import Limits, Settings
from textlayer.inputs.streams import PIECE_BYTES


@pytest.mark.integration
def test_output_is_the_same_for_any_number_of_workers(cli):
    outputs = {cli(FOLDER, "--format", "jsonl", "--jobs", jobs).stdout for jobs in (1, 3)}
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) == len(list(FOLDER.glob("*.pdf")))


@pytest.mark.integration
def test_long_file_is_shared_out_and_gives_the_same_report(cli_process, save, tmp_path):
    book = pymupdf.open()
    for path in sorted(FOLDER.glob("*.pdf")):
        book.insert_pdf(pymupdf.open(path))
    save("book.pdf", book.tobytes())
    # Each page is slowed down until a second worker has joined in.
    slow = at_startup(
        tmp_path,
        """
        import os, pathlib, sys, time
        if "-c" in sys.orig_argv:
            from textlayer.rules import all_rules
            def on_page(page, settings, rule=all_rules()["blank-page"].check_page):
                pathlib.Path(f"{os.getpid()}.worked").touch()
                if len(list(pathlib.Path().glob("*.worked"))) == 1:
                    time.sleep(0.5)
                return rule(page, settings)
            vars(all_rules()["blank-page"])["check_page"] = on_page
        """,
    )
    shared = cli_process("book.pdf", "--format", "jsonl", "--jobs", 2, env=slow).stdout
    assert len(list(tmp_path.glob("*.worked"))) == 2
    assert shared == cli_process("book.pdf", "--format", "jsonl", "--jobs", 1).stdout
    assert len(json.loads(shared)["pages"]) == len(book)


@pytest.mark.integration
def test_reports_come_as_they_finish_or_in_order(save):
    files = [save("stuck.pdf", with_endless_pages(1, 1)), save("sound.pdf", prose())]
    settings = Settings(jobs=2, limits=Limits(page_seconds=HANG_SECONDS))
    in_order = textlayer.check_many(files, settings=settings, in_order=True)
    assert [report.verdict for report in in_order] == ["error", "pass"]
    finishing = textlayer.check_many(
        files, settings=replace(settings, limits=Limits(page_seconds=600))
    )
    assert next(finishing).verdict == "pass"
    finishing.close()


def test_endless_source_is_read_only_a_little_ahead():
    counter, content = itertools.count(), to_bytes(prose())
    reports = textlayer.check_many((content for _ in counter), settings=Settings(jobs=2))
    assert [report.verdict for report in itertools.islice(reports, 20)] == ["pass"] * 20
    assert next(counter) <= 30


def test_files_begun_are_reported_before_the_source_s_own_error(save):
    def sources():
        yield save("folder/a.pdf", prose()).parent
        raise LookupError

    reports = textlayer.check_many(sources())
    assert next(reports).path.endswith("a.pdf")
    with pytest.raises(LookupError):
        next(reports)


def test_bytes_that_travel_in_pieces_give_the_same_report(save):
    document = prose(pages=6)
    document.embfile_add("noise.bin", Random(0).randbytes(2 * PIECE_BYTES))
    path = save("a.pdf", document)
    from_bytes = textlayer.check(path.read_bytes())
    assert replace(from_bytes, path=str(path)) == replace(textlayer.check(path), resume_key=None)
    assert from_bytes.error is None


def test_one_path_is_not_taken_for_a_list_of_letters():
    with pytest.raises(textlayer.UsageError, match="in a list"):
        textlayer.check_many("a.pdf")


@pytest.mark.integration
def test_abandoned_batch_does_not_hold_up_the_exit(save, tmp_path):
    save("stuck.pdf", with_endless_pages(1, 1))
    save("sound.pdf", prose())
    code = """
        from textlayer import Limits, Settings, check_many
        settings = Settings(jobs=2, limits=Limits(page_seconds=600))
        reports = check_many(["stuck.pdf", "sound.pdf"], settings=settings)
        print(next(reports).verdict)
        """
    assert run_script(tmp_path, code) == ["pass"]
