"""The HTML report, in a real browser."""

import re
import sys

import pymupdf
import pytest
from support import sample

import textlayer
from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import new_document, prose, scan_of

pytestmark = pytest.mark.integration

MARKUP = "<img src=x onerror=alert(1)></script><b>&amp;"


@pytest.fixture
def show(cli, browser):
    """Opens a report, and afterwards fails if it logged anything or asked for anything."""
    events, pages = [], []

    def open_report(*arguments, **context):
        cli(*arguments, "--output", "report.html")
        address = (cli.folder / "report.html").as_uri()
        page = browser.new_page(**context)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happened: events.append(happened))
        page.on("request", lambda request: request.url == address or events.append(request))
        page.goto(address)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert events == []


@pytest.fixture
def batch(save):
    save("in/b-scan.pdf", scan_of(prose(pages=10)))
    save("in/a-fine.pdf", prose(pages=2))
    save("in/c-garbled.pdf", sample("unmapped-characters").read_bytes())
    save("in/d-empty.pdf", b"")
    return "in"


def listed(page):
    return page.locator(".overview tbody tr:visible th > :is(a, bdi)").all_inner_texts()


def garbled(says, text):
    """One font that says what it is told to, and nothing for every other letter."""
    document = new_document()
    write_remapped(document[0], lambda c: says if c == "x" else None, text)
    return document


def test_one_file_shows_its_verdict_its_map_and_both_versions(show):
    page = show(sample("unmapped-characters"))
    assert page.inner_text("h1") == "The text cannot be trusted on 1 of 3 pages"
    assert [tile.split() for tile in page.locator(".tile").all_inner_texts()] == [
        ["✓", "1"],
        ["✕", "2"],
        ["✓", "3"],
    ]
    assert page.locator(".sheet .marks rect").count() > 1
    assert page.locator(".crop").is_visible()
    report = textlayer.check(sample("unmapped-characters"))
    assert page.inner_text(".said").startswith(report.pages[1].findings[0].sample[:4])
    assert not page.locator(".technical table").first.is_visible()


def test_small_print_is_enlarged_until_it_can_be_read(show, save):
    document = new_document()
    write_remapped(document[0], lambda c: None, "make my warm meal", size=4)
    outline = show(save("small.pdf", document)).locator(".crop .marks rect").bounding_box()
    assert outline["height"] > 30


def test_form_text_is_placed_on_its_page_and_its_command_is_set_as_code(show):
    page = show(sample("form-text"))
    assert page.inner_text(".where").endswith("page 1")
    assert page.text_content(".remedies code").startswith("qpdf --flatten")


@pytest.mark.parametrize("copies", [1, 2])
def test_markup_in_the_file_stays_text(show, save, copies):
    document = garbled(MARKUP[:27], "x marks the spot")
    document.set_metadata({"producer": MARKUP})
    document.embfile_add(MARKUP, b"", filename=MARKUP, ufilename=MARKUP)
    name = "a'&amp;.pdf" if sys.platform == "win32" else '"><img src=x onerror=alert(1)>.pdf'
    page = show(*[save(name, document)] * copies, "--profile", "translation")
    assert page.locator("img").count() == 0
    assert page.locator("script").count() == 1
    assert MARKUP[:27] in page.locator(".said").first.text_content()
    assert page.locator(".technical").first.text_content().count(MARKUP) == 2
    assert name in page.text_content("main")


def test_right_to_left_text_runs_its_own_way(show, save):
    page = show(save("חוזה.pdf", garbled("שלום", "x x x")))
    assert page.eval_on_selector(".said", "said => said.matches(':dir(rtl)')")
    assert page.eval_on_selector("h1", "title => title.matches(':dir(ltr)')")


def test_filters(show, batch):
    page = show(batch)
    assert listed(page) == ["b-scan.pdf", "c-garbled.pdf", "d-empty.pdf", "a-fine.pdf"]
    page.check("input[value=fail]")
    assert listed(page) == ["b-scan.pdf", "c-garbled.pdf"]
    page.fill("input[type=search]", "PICTURE")
    assert listed(page) == ["b-scan.pdf"]
    assert page.locator("details.file:visible").count() == 1
    assert page.inner_text("#shown") == "Showing 1 of 4 files."


def test_sorting(show, batch):
    page = show(batch)
    page.click("th button:text('File')")
    assert listed(page) == ["a-fine.pdf", "b-scan.pdf", "c-garbled.pdf", "d-empty.pdf"]
    page.click("th button:text('Pages')")
    assert listed(page) == ["b-scan.pdf", "c-garbled.pdf", "a-fine.pdf", "d-empty.pdf"]
    page.click("th button:text('Pages')")
    assert listed(page)[0] == "d-empty.pdf"


def test_the_keyboard_filters_and_opens_a_file(show, batch):
    page = show(batch)
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert listed(page) == ["b-scan.pdf", "c-garbled.pdf"]
    for _ in range(6):  # past the search field and the four headings
        page.keyboard.press("Tab")
    assert not page.locator(".crop").first.is_visible()
    page.keyboard.press("Enter")
    assert page.locator(".crop").first.is_visible()


def test_print_opens_the_files_and_drops_the_controls(show, batch):
    printed = pymupdf.open(stream=show(batch, color_scheme="dark").pdf())
    text = "".join(sheet.get_text() for sheet in printed)
    assert "Copying it gives" in text
    assert "All: 4" not in text
    assert printed[0].get_pixmap().color_topusage()[1] == b"\xff\xff\xff"


def test_a_narrow_dark_screen(show, batch):
    screen = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page = show(batch, "--profile", "translation", **screen)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 64


def test_a_wrong_digit_is_marked_in_what_copying_gives(show):
    page = show(sample("wrong-digits"))
    marked = page.locator(".said mark").all_inner_texts()
    assert marked
    assert all(text.isdigit() for text in marked)
