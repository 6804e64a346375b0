import pytest
from support import check, findings

from synthetic_samples.font_maps import remove_to_unicode, write_remapped
from synthetic_samples.lettering import Pen
from synthetic_samples.typeset import PROSE, prose, write


@pytest.mark.parametrize(("bars", "severity"), [(8, "warning"), (0, "error")])
def test_wrong_digits_fail_a_page_unless_they_only_label_a_chart(bars, severity):
    document = prose(PROSE * 4)
    page = document[0]
    for bar in range(bars):
        page.draw_rect((120 + 40 * bar, 680 - 20 * bar, 140 + 40 * bar, 690), fill=(0, 0, 1))
    swapped = {"1": "7", "4": "8"}
    for text, left, top in (("10", 80, 690), ("40", 80, 500), ("2025", 450, 710)):
        write_remapped(page, lambda c: swapped.get(c, c), text, font="helv", left=left, top=top)
    write_remapped(page, lambda c: swapped.get(c, c), "10 40 2025", font="helv", left=450, top=500)
    assert [f.severity for f in findings(check(document), "wrong-digits")] == [severity]


def test_map_symbols_that_look_like_letters_are_no_wrong_text():
    document = prose()
    symbols = "\n".join(["T " * 30] * 8)
    write_remapped(document[0], {"T": "L", " ": " "}.get, symbols, font="helv", top=300)
    report = check(document)
    assert report.verdict == "warn"
    assert "symbols" in findings(report, "wrong-characters")[0].message
    assert not findings(report, "extra-spaces")


@pytest.mark.parametrize(("marker", "verdict"), [("circle", "warn"), (None, "fail")])
def test_unmapped_labels_of_a_plot_are_not_running_text(marker, verdict):
    document = prose(PROSE * 2)
    page = document[0]
    for index in range(8 if marker else 0):
        page.draw_circle((130 + 20 * index, 510 + 2 * index), 3, fill=(0, 0, 1))
    write(page, "Crossings\nper\nday", font="helv", left=72, top=500)
    labels = write(page, "Monday Tuesday Wednesday Thursday Friday", font="helv", top=590)
    remove_to_unicode(document, labels)
    assert check(document).verdict == verdict


@pytest.mark.parametrize(("bars", "verdict"), [(True, "warn"), (False, "fail")])
def test_labels_beside_long_bars_are_not_running_text(bars, verdict):
    document = prose(PROSE * 3)
    page = document[0]
    names = ["Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays"]
    for row in range(len(names) if bars else 0):
        page.draw_rect((140, 552 + 15 * row, 340 - 4 * row, 565 + 15 * row), fill=(0, 0, 1))
    write(page, "\n".join(names), font="helv", top=560)
    labels = write(page, "Passengers in summer and in winter", font="helv", left=160, top=670)
    remove_to_unicode(document, labels)
    assert check(document).verdict == verdict


@pytest.mark.parametrize(("gap", "verdict"), [(40, "warn"), (0, "fail")])
def test_wrong_digits_in_joined_boxes_only_warn_and_in_cells_fail(gap, verdict):
    document = prose()
    pen = Pen("helv", {"1": "7", "4": "8"}, document)
    for index, label in enumerate(("Gate 14", "Pier 41", "Berth 144")):
        left = 80 + (90 + gap) * index
        document[0].draw_rect((left, 400, left + 90, 430))
        if index:
            document[0].draw_line((left - gap, 415), (left, 415))
        pen.write(label, row=21.7, left=left + 9)
    report = check(document)
    assert (report.verdict, bool(findings(report, "wrong-digits"))) == (verdict, True)


@pytest.mark.parametrize("dingbats", ["✈✂❄", "✈ ✂ ❄", "★★★"])
def test_three_unmapped_dingbats_on_a_short_page_are_noted(dingbats):
    document = Pen().write("Have a good trip")
    Pen("zadb", {" ": " "}.get, document).write(dingbats, left=160)
    report = check(document)
    assert (report.verdict, bool(findings(report, "unmapped-characters"))) == ("pass", True)


@pytest.mark.parametrize(
    ("font", "rows"), [("zadb", "●■▲▼◆★✚✖❍❖\n" * 20), ("helv", "oxoxxoooxoxoxxoxo\n" * 20)]
)
def test_a_chart_of_unmapped_symbols_does_not_fail(font, rows):
    document = Pen().write(PROSE[:150])
    Pen(font, lambda c: None, document).write(rows, row=5)
    assert check(document).verdict != "fail"
