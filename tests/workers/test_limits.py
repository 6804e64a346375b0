"""A file past a limit is refused, and the batch goes on."""

import os
import sys

import pytest
from support import HANG_SECONDS

import textlayer
from synthetic_samples.costly import add_stream
from synthetic_samples.recipes.portfolio import portfolio_of
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, to_bytes, write
from textlayer import Limits, Settings
from textlayer.pdf.document import open_pdf


def test_file_size_and_page_count_are_limited(cli, save):
    large = save("large.pdf", to_bytes(prose()) + b"\n" * 2**20)
    long = save("long.pdf", prose(pages=3))
    reports, code = cli.reports(large, long, "--max-file-size", 1, "--max-pages", 2)
    assert [report["error"] for report in reports] == [
        "the file is over the limit of 1 MB (--max-file-size)",
        "3 pages are over the limit of 2 (--max-pages)",
    ]
    assert code == 2
    assert cli.reports(long, "--max-pages", 2, "--pages", "2-")[1] == 0


@pytest.mark.integration
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX devices")
def test_endless_device_and_silent_pipe_are_refused(cli_process, tmp_path):
    os.mkfifo(tmp_path / "pipe.pdf")
    options = ("--max-file-size", 1, "--timeout", HANG_SECONDS)
    reports, _ = cli_process.reports("/dev/zero", "-", "pipe.pdf", *options, stdin=bytes(2**21))
    assert [report["error"].split()[-1] for report in reports] == [
        "(--max-file-size)",
        "(--max-file-size)",
        "(--timeout)",
    ]
    assert cli_process.reports("/dev/stdin", stdin=to_bytes(prose()))[1] == 0


def test_pages_in_a_portfolio_count_together():
    inner = to_bytes(portfolio_of({"a.pdf": to_bytes(prose(pages=2))}))
    content = to_bytes(portfolio_of({"b.pdf": inner, "c.pdf": inner}))
    assert textlayer.check(content, settings=Settings(limits=Limits(pages=6))).error is None
    report = textlayer.check(content, settings=Settings(limits=Limits(pages=5)))
    assert "over the limit of 5 (--max-pages)" in report.error


def test_page_nested_past_mupdf_s_bound_is_an_error():
    document = prose()
    nested = add_stream(document, b"q " * 5_000 + document[0].read_contents())
    document.xref_set_key(document[0].xref, "Contents", f"{nested} 0 R")
    assert "nested too deeply" in textlayer.check(document.tobytes()).error


def test_renders_keep_to_the_pixel_limit():
    scan = to_bytes(scan_of(prose()))
    limits = Limits(pixels=500_000)
    assert textlayer.check(scan, settings=Settings(limits=limits)).verdict == "fail"

    def pixels_rendered(limits):
        pdf = open_pdf(scan, None, limits)
        page, _ = pdf.read_page(1)
        return page.source.render("test", scale=2).pixels.size

    assert pixels_rendered(limits) == pytest.approx(limits.pixels, rel=0.01)  # sides are rounded
    assert pixels_rendered(Limits()) > 4 * limits.pixels


def test_200_inch_page_gets_a_verdict():
    document = new_document(0)
    write(document.new_page(width=14_400, height=14_400), PROSE, size=200, top=400)
    assert textlayer.check(to_bytes(document)).verdict == "pass"
    assert textlayer.check(to_bytes(scan_of(document, dpi=8))).verdict == "fail"


@pytest.mark.parametrize("option", ["--timeout=0", "--timeout=nan", "--max-memory=-1", "--jobs=0"])
def test_senseless_limit_is_refused(cli, option):
    done = cli("a.pdf", option)
    assert (done.returncode, done.stdout) == (2, "")
    assert "must be" in done.stderr
