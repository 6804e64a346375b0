"""Draws the pictures of the reports and of the server's page, from synthetic files.

It needs Chromium on the PATH, and the package's `integration` extra.
"""

import io
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pymupdf
from PIL import Image
from playwright.sync_api import Browser, Page
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).parents[1]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from chromium import launched  # noqa: E402
from running_server import serving  # noqa: E402
from support import mail, zipped  # noqa: E402

from synthetic_samples.font_maps import write_remapped  # noqa: E402
from synthetic_samples.typeset import PROSE, new_document, scan_of, to_bytes, write  # noqa: E402

IMAGES = ROOT / "docs" / "images"
NAME = "ferry-guide.pdf"
COLUMNS = 100
PIXEL_RATIO = 1.5
TERMINAL_PAGE = """<!doctype html><meta charset=utf-8><style>{stylesheet}</style>
<body style="margin: 0; color: {foreground}; background: #1b1d22">
<pre style="width: fit-content; margin: 0; padding: 20px 24px;
  font: 14px/1.3 'DejaVu Sans Mono', Menlo, Consolas, monospace">{code}</pre>"""


def next_letter(character: str) -> str:
    return chr(ord(character) + 1) if "a" <= character < "z" else character


def guide_page(garbled: bool = False) -> pymupdf.Document:
    document = new_document()
    write(document[0], "Harbour ferry: a guide for passengers", font="hebo", size=22, top=90)
    write(document[0], "\n\n".join([PROSE] * 2), font="helv", top=130, size=12)
    rest = {"text": "\n\n".join([PROSE] * 3), "top": 390, "size": 13}
    if garbled:
        write_remapped(document[0], next_letter, **rest)
    else:
        write(document[0], **rest)
    return pymupdf.open(stream=to_bytes(document))


def guide() -> bytes:
    """Twelve pages: two copy as other letters, and one is a scan."""
    special = dict.fromkeys((4, 5), guide_page(garbled=True)) | {10: scan_of(guide_page(), 150)}
    document, sound = pymupdf.open(), guide_page()
    for number in range(1, 13):
        document.insert_pdf(special.get(number, sound))
    return document.tobytes(garbage=4)  # so that the pages share their fonts


def run(folder: Path, *options: str) -> str:
    command = [sys.executable, "-m", "textlayer", NAME, "--isolated", *options]
    terminal = {"FORCE_COLOR": "1", "COLUMNS": str(COLUMNS), "TERM": "xterm", "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=folder, env=os.environ | terminal, capture_output=True)
    if done.returncode != 1:
        sys.exit(f"the sample should fail, but the exit code is {done.returncode}: {done.stderr!r}")
    return done.stdout.decode()


def save(screenshot: bytes, name: str) -> None:
    """A palette makes it a third of the size."""
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    picture.quantize(256, Image.Quantize.MEDIANCUT).save(IMAGES / name, optimize=True)


def draw_terminal(browser: Browser, folder: Path) -> None:
    console = Console(record=True, file=io.StringIO(), width=COLUMNS)
    console.print(Text(f"$ textlayer {NAME}", "bold"))
    console.print(Text.from_ansi(run(folder).rstrip()))
    page = browser.new_page(device_scale_factor=PIXEL_RATIO)
    page.set_content(console.export_html(theme=MONOKAI, code_format=TERMINAL_PAGE))
    save(page.locator("pre").screenshot(), "terminal.png")


def draw_html(browser: Browser, folder: Path, name: str, last: str, *options: str) -> None:
    """From the top of the report to the end of the element `last`."""
    run(folder, "--output", "report.html", *options)
    page = browser.new_page(
        viewport={"width": 1000, "height": 800}, device_scale_factor=PIXEL_RATIO
    )
    page.goto((folder / "report.html").as_uri())
    save_down_to(page, last, name)


def save_down_to(page: Page, last: str, name: str) -> None:
    end = page.locator(last).first.bounding_box()
    clip = {"x": 0, "y": 8, "width": 1000, "height": end["y"] + end["height"] + 2}
    save(page.screenshot(full_page=True, clip=clip), name)


def draw_server(browser: Browser) -> None:
    """A client's email is dropped on the page, and a page of a file in it is viewed."""
    files = {
        NAME: guide(),
        "timetable.pdf": to_bytes(scan_of(guide_page(), 150)),
        "terms.pdf": guide_page().tobytes(),
    }
    order = mail({"brochures.zip": zipped(files)}).as_bytes()
    page = browser.new_page(
        viewport={"width": 1000, "height": 760}, device_scale_factor=PIXEL_RATIO
    )
    with serving() as server:
        page.goto(server.address)
        save(page.screenshot(), "serve.png")
        page.get_by_role("switch").check()
        page.set_input_files("[name=file]", {"name": "Order.eml", "mimeType": "", "buffer": order})
        page.wait_for_selector(".filters")
        save_down_to(page, "#overview", "quote.png")
        page.get_by_role("link", name=NAME).click()
        page.set_viewport_size({"width": 1320, "height": 800})
        page.get_by_role("link", name="View page 4").click()
        page.wait_for_selector(".keys")
        page.mouse.move(0, 0)
        save(page.screenshot(), "viewer.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, launched() as browser:
        folder = Path(scratch)
        (folder / NAME).write_bytes(guide())
        draw_terminal(browser, folder)
        draw_html(browser, folder, "report.png", ".fault")
        draw_html(browser, folder, "preflight.png", ".tasks", "--profile", "translation")
        draw_server(browser)
