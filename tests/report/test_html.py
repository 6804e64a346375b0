"""What the HTML report holds."""

import base64
import re
import sys
from pathlib import Path

import pymupdf
import pytest
from support import long_scan, sample

import textlayer
from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import new_document, to_bytes
from textlayer import Settings
from textlayer.model.examples import EXAMPLES_PER_FAULT, ILLUSTRATED_FILES
from textlayer.report.html.entries import DETAILED_FILES
from textlayer.report.html.page_map import MAX_TILES


@pytest.mark.parametrize("rotation", [0, 90])
def test_the_crop_pictures_the_place_that_is_quoted(rotation):
    document = new_document()
    write_remapped(document[0], lambda c: None, "make my warm meal")
    document[0].set_rotation(rotation)
    (example,) = textlayer.check(to_bytes(document), settings=Settings(examples=True)).examples
    crop = pymupdf.Pixmap(base64.b64decode(example.crop_picture.partition(",")[2]))
    assert 0.02 < sum(value < 128 for value in crop.samples) / len(crop.samples) < 0.5


def test_stdin_gets_pictures_too(cli):
    output = cli("-", "--format", "html", stdin=sample("scanned-text").read_bytes()).stdout
    assert output.count("data:image/jpeg") == 2


@pytest.mark.integration
def test_a_long_scan_is_pictured_alike_whatever_the_number_of_workers(cli, save):
    document = long_scan(MAX_TILES + 2)
    save("scan.pdf", document)
    alone, shared = (cli("scan.pdf", "--format", "html", "-j", jobs).stdout for jobs in (1, 3))
    assert alone == shared
    assert alone.count("data:image/jpeg") == len(document) + EXAMPLES_PER_FAULT
    assert alone.count('class="tile') == 1


def test_a_large_batch_lists_every_file_and_details_some(cli):
    files = DETAILED_FILES + 5
    output = cli("--format", "html", *[sample("private-use-characters")] * files).stdout
    assert output.count("<tr data-verdict") == files
    assert output.count('<details class="file"') == DETAILED_FILES
    assert output.count('class="crop"') == ILLUSTRATED_FILES
    assert f"Only the first {ILLUSTRATED_FILES} files" in output


def test_an_ignored_fault_is_not_called_trustworthy(cli):
    output = cli(sample("scanned-text"), "--ignore", "scanned-text", "--format", "html").stdout
    assert "<h1>Accepted by your settings, with 1 finding ignored</h1>" in output


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a POSIX command")
def test_open_hands_the_report_to_the_browser(cli_process):
    stand_in = {"BROWSER": "echo opened %s", "TMPDIR": str(cli_process.folder)}
    done = cli_process(sample("scanned-text"), "--open", env=stand_in)
    report = Path(re.search(r"opened file://(\S+)", done.stdout)[1])
    assert "<h1>The text cannot be trusted</h1>" in report.read_text("utf-8")
    assert done.returncode == 1


@pytest.mark.parametrize("other", [("--format", "json"), ("--output", "quote.csv")])
def test_open_goes_with_no_other_format(cli, other):
    done = cli(sample("scanned-text"), "--open", *other)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--open shows the HTML report" in done.stderr
