"""The HTML report reaches every bad page: on screen, on paper and on a phone."""

import re
from dataclasses import replace

import pymupdf
import pytest
from bs4 import BeautifulSoup
from support import check, render, sample

import textlayer
from synthetic_samples.typeset import prose, scan_of, to_bytes
from textlayer import Settings
from textlayer.report.html.page_map import MAX_TILES

PICTURED = Settings(examples=True)


def joined(*names):
    """A page for each name: the first that is at fault in that sample, or else a sound one."""
    document = pymupdf.open()
    for name in names:
        source = pymupdf.open(stream=sample(name).read_bytes() if name else to_bytes(prose()))
        page = 1 if name == "unmapped-characters" else 0
        document.insert_pdf(source, from_page=page, to_page=page)
    return document.tobytes()


def scan(pages):
    document = scan_of(prose(), dpi=72)
    for _ in range(pages - 1):
        document.fullcopy_page(0)
    return to_bytes(document)


def parsed(*reports):
    return BeautifulSoup(render("html", reports), "html.parser")


def place_of(tile, html):
    (place,) = html.find_all(id=tile["href"][1:])
    return place


@pytest.fixture(scope="module")
def mixed():
    names = ["unmapped-characters"] * 5 + [None] + ["scanned-text"] * 2
    return check(joined(*names), settings=PICTURED)


@pytest.mark.parametrize("copies", [1, 2])
def test_each_failed_tile_leads_to_a_picture_of_its_own_page(mixed, copies):
    html = parsed(*[mixed] * copies)
    tiles = html.select(".tile.fail")
    assert len(tiles) == 7 * copies
    for tile in tiles:
        sheet = place_of(tile, html).select_one(".sheet")
        assert sheet.figcaption.text.split() == ["Page", tile.text[1:]]
        assert sheet.image["href"].startswith("data:image/jpeg")


def test_a_page_with_no_picture_still_has_a_place_of_its_own():
    html = parsed(check(scan(6), settings=replace(PICTURED, pictured_pages=4)))
    places = [place_of(tile, html) for tile in html.select(".tile")]
    assert [bool(place.image) for place in places] == [True] * 4 + [False] * 2
    assert places[-1].text.split()[:2] == ["Page", "6."]
    assert "4 of the 6 pages are pictured" in html.text


def test_a_page_that_fails_only_by_the_settings_is_pictured():
    settings = textlayer.load_settings(isolated=True, severity={"lost-ligatures": "error"})
    report = check(joined(*["lost-ligatures"] * 5), settings=replace(settings, examples=True))
    assert [example.page for example in report.examples] == [1, 2, 3, 4, 5]


def test_the_files_of_a_run_share_its_pictures_and_each_keeps_a_few():
    settings = replace(PICTURED, pictured_pages=9, jobs=1)
    reports = textlayer.check_many([scan(5)] * 3, settings=settings, in_order=True)
    assert [len(report.examples) for report in reports] == [5, 4, 3]


def test_a_shared_tile_leads_to_its_first_bad_page():
    document = pymupdf.open(stream=to_bytes(prose(pages=MAX_TILES)))
    document.insert_pdf(pymupdf.open(stream=scan(2)))
    html = parsed(check(document.tobytes(), settings=PICTURED))
    (tile,) = html.select(".tile.fail")
    assert place_of(tile, html).figcaption.text.strip() == f"Page {MAX_TILES + 1}"


def test_commands_stand_under_the_heading_for_technical_colleagues():
    html = parsed(*(textlayer.check(sample(name)) for name in ("form-text", "scanned-text")))
    colleagues = " ".join(part.extract().text for part in html.select(".colleagues"))
    for command in ("qpdf --flatten", "ocrmypdf --"):
        assert command in colleagues
        assert command not in html.main.text


def test_a_batch_has_one_note_on_all_of_its_files():
    reports = [textlayer.check(sample(name)) for name in ("wrong-digits", "scanned-text")]
    assert parsed(*reports).select_one(".letter pre").text == render("note", reports)


def test_a_conversion_names_its_output_and_gives_each_pages_share(tmp_path):
    pdf = pymupdf.open(stream=to_bytes(prose()))
    output = tmp_path / "made.md"
    output.write_text(pdf[0].get_text())
    pdf.new_page().insert_text((72, 72), "Quokkas jump briskly over wet zinc roofs at dusk.")
    report = textlayer.verify(pdf.tobytes(), output)
    html = parsed(report)
    assert "made.md" in html.title.text
    assert "made.md" in html.select_one(".banner").text
    assert [row.select("td")[-1].text for row in html.select(".coverage tbody tr")] == [
        "100%",
        "0%",
    ]
    assert re.search(r"The PDF has\s+Quokkas", html.select_one(".fault").text)
    assert "The output cannot be trusted in 2 of 2" in parsed(report, report).h1.text


@pytest.fixture
def show(browser, tmp_path):
    context = browser.new_context(viewport={"width": 390, "height": 800})

    def open_report(*reports):
        (path := tmp_path / "report.html").write_text(render("html", reports), "utf-8")
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()


@pytest.mark.integration
def test_a_tile_unfolds_its_page(show, mixed):
    page = show(mixed)
    page.click(".tile >> nth=4")
    assert page.inner_text(":target figcaption") == "Page 5"
    assert 0 <= page.locator(":target").bounding_box()["y"] < 400


@pytest.mark.integration
def test_print_has_the_note_the_command_and_every_page(show, mixed):
    text = "".join(sheet.get_text() for sheet in pymupdf.open(stream=show(mixed).pdf()))
    for part in ("Many thanks", "ocrmypdf", *(f"Page {n}\n" for n in (1, 2, 3, 4, 5, 7, 8))):
        assert part in text


@pytest.mark.integration
def test_technical_details_fit_a_phone(show, mixed):
    page = show(mixed)
    page.click(".technical summary")
    assert page.locator(".technical td:has(code)").first.bounding_box()["width"] > 280
    overflow = "parts => parts.map(part => part.scrollWidth - part.clientWidth)"
    assert page.eval_on_selector_all(".technical .scroll", overflow) == [0, 0]


@pytest.mark.integration
def test_a_filter_still_applies_after_back(show, mixed, tmp_path):
    page = show(mixed, check(prose()))
    page.check("input[value=pass]")
    (other := tmp_path / "other.html").write_text("Elsewhere")
    page.goto(other.as_uri())
    page.go_back()
    assert page.is_checked("input[value=pass]")
    page.wait_for_selector("tr[data-verdict=fail]", state="hidden")


@pytest.mark.integration
def test_a_right_to_left_name_still_ends_in_its_extension(show, mixed):
    page = show(replace(mixed, path="חוזה שכירות.pdf"))
    left_edges = """name => [...name.childNodes].map(node => {
        const range = new Range();
        range.selectNodeContents(node);
        return [range.getBoundingClientRect().left, node.textContent];
    })"""
    parts = sorted(page.eval_on_selector(".subject bdi", left_edges))
    assert [text for _, text in parts] == ["חוזה שכירות", ".pdf"]


@pytest.mark.parametrize(("name", "profile"), [("form-text", "certificates"), ("portfolio", None)])
def test_a_page_that_fails_by_a_fault_of_the_whole_file_is_pictured(name, profile):
    settings = replace(textlayer.load_settings(isolated=True, profile=profile), examples=True)
    report = textlayer.check(sample(name), settings=settings)
    html = parsed(replace(report, members=()))
    (case,) = html.select(".fault.fail .case")
    assert case.select(".sheet image") and not case.select(".said")
