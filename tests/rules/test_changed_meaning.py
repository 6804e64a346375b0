"""Small things that the page shows and plain text loses, and their harmless look-alikes."""

import pymupdf
import pytest
from support import check, findings, sample

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.lettering import Pen
from synthetic_samples.recipes.lost_ticks import form, tick
from synthetic_samples.recipes.raised_digits import raised
from synthetic_samples.recipes.struck_out_text import CLAUSE, ruled
from synthetic_samples.typeset import PROSE, new_document, prose, write
from textlayer import Settings
from textlayer.config.profiles import Profile

LEGAL = Settings(profile=Profile.LEGAL)


def marked(finding):
    return [finding.sample[start:stop] for start, stop in finding.marks]


@pytest.mark.parametrize("rule", ["struck-out-text", "raised-digits", "lost-ticks"])
def test_they_warn_and_fail_a_contract(rule):
    pdf = sample(rule).read_bytes()
    assert check(pdf).verdict == "warn"
    assert findings(check(pdf, settings=LEGAL), rule)[0].severity == "error"


@pytest.mark.parametrize(
    ("words", "height", "font", "as_fill", "turn"),
    [
        ("not", 0.22, "tiro", False, 0),
        ("not be liable", 0.36, "helv", True, 0),
        ("shall not", 0.28, "cour", True, 90),
        ("not", 0.28, "tiro", False, 180),
    ],
)
def test_struck_words_are_marked(words, height, font, as_fill, turn):
    document = ruled(words, height, font, as_fill)
    document[0].set_rotation(turn)
    (finding,) = findings(check(document), "struck-out-text")
    assert marked(finding) == [words]
    assert "n\u0336o\u0336t\u0336" in finding.shows


def test_a_strike_may_be_drawn_in_pieces():
    pen = Pen()
    page = pen.write(CLAUSE)[0]
    x = 72
    for word in CLAUSE.split()[:6]:  # LaTeX draws one for each word, and one for each space
        for piece in (word, " "):
            start, x = x, x + 11 * pen.width(piece)
            page.draw_line((start, 69), (x, 69), width=0.4)
    (finding,) = findings(check(pen.document), "struck-out-text")
    assert marked(finding) == [" ".join(CLAUSE.split()[:6])]


def test_a_dash_under_a_slanted_street_name_strikes_nothing():
    document = prose()
    start = pymupdf.Point(72, 300)
    document[0].insert_text(start, "MILL ROAD", morph=(start, pymupdf.Matrix(-3)))
    document[0].draw_line((72, 297), (97, 298), width=0.4)
    assert not findings(check(document), "struck-out-text")


def test_a_strike_out_annotation_counts_on_each_of_its_lines():
    document = prose()
    page = document[0]
    page.add_strikeout_annot(page.search_for("seven") + page.search_for("bicycles should"))
    (finding,) = findings(check(document), "struck-out-text")
    assert (marked(finding), len(finding.boxes)) == (["bicycles should"], 2)


@pytest.mark.parametrize(
    "draw",
    [
        lambda page: page.draw_line((40, 69), (550, 69)),
        lambda page: [page.draw_line((x, 69), (x + 14, 69)) for x in range(0, 590, 20)],
        lambda page: page.draw_line((72, 63), (300, 63)),
        lambda page: page.draw_rect((72, 63, 300, 75), color=None, fill=(1, 1, 0), overlay=False),
        lambda page: page.add_underline_annot(page.search_for("not be")),
    ],
    ids=["rule", "dashes", "overline", "highlight", "underline"],
)
def test_other_lines_strike_nothing(draw):
    document = Pen().write(CLAUSE)
    draw(document[0])
    assert check(document).verdict == "pass"


@pytest.mark.parametrize(("y", "pen", "struck"), [(773, 0, True), (773, 1, True), (740, 1, False)])
def test_a_line_strikes_words_unless_it_is_clipped_away(y, pen, struck):
    document = Pen().write("depends")
    page = document[0]
    drawn = f" q 60 772.5 80 20 re W n {pen} w 72 {y} m 108 {y} l S Q"
    document.update_stream(page.get_contents()[0], page.read_contents() + drawn.encode())
    assert bool(findings(check(document), "struck-out-text")) == struck


def test_a_label_on_a_connector_hides_the_line():
    document = new_document()
    page = document[0]
    page.draw_line((70, 69), (112, 69))
    page.draw_rect((71, 60, 111, 76), color=None, fill=1)
    write(page, "depends")
    assert not findings(check(document), "struck-out-text")


@pytest.mark.parametrize(
    ("parts", "size", "rise", "shows"),
    [
        (("It boils at 250", "9", " degrees."), 7, 4, "It boils at 250⁹ degrees."),
        (("Up to 2", "32", " rows"), 8, 3.5, "Up to 2³² rows"),
        (("Only $19", "99", " today"), 6, 3, "Only $19⁹⁹ today"),
        (("About 3x10", "8", " m"), 11, 4, "About 3x10⁸ m"),
        (("Dilute to 10", "-3", " of it"), 7, 4, "Dilute to 10⁻³ of it"),
        (("See ", "4", "2019 accounts"), 7, 4, "See ⁴2019 accounts"),
    ],
)
def test_raised_digits_that_join_a_number(parts, size, rise, shows):
    (finding,) = findings(check(raised(*parts, size, rise)), "raised-digits")
    assert (finding.sample, finding.shows, marked(finding)) == ("".join(parts), shows, [parts[1]])


@pytest.mark.parametrize(
    ("parts", "rise"),
    [
        (("Take x", "2", " + 1"), 4),
        (("An area of 50 m", "2", " or so"), 4),
        (("It closed in 2007.", "2", " Then"), 4),
        (("At 5 m s", "-2", " or so"), 4),
        (("Grade 1", "-", " or so"), 4),
        (("On the 21", "st", " day"), 4),
        (("As in CO2", "7", " here"), 4),
        (("Base 101", "2", " here"), -2),
        (("Worth 19", "99", " here"), 0),
    ],
)
def test_other_small_text_joins_nothing(parts, rise):
    assert check(raised(*parts, rise=rise)).verdict == "pass"


def test_raised_digits_off_the_page_join_nothing():
    document = raised("About 10", "6", " tonnes", 7, 4)
    document[0].set_cropbox((0, 400, 500, 800))
    report = check(document)
    assert (report.error, findings(report, "raised-digits")) == (None, [])


def test_a_power_in_a_formula_is_only_noted():
    pen = Pen(says={"n": "\U0001d45b"})
    document = pen.line(f"{pen.show('n = 20')} {pen.shifted('2', 7, 4)}")
    assert findings(check(document), "raised-digits")[0].severity == "info"


@pytest.mark.parametrize(("says", "found"), [("2", True), ("²", False)])
def test_a_superior_figure_of_the_font_is_raised_too(says, found):
    document = Pen(says={"²": says}).write("Sales were 4,310² in all, and 4,311 before.")
    assert [marked(f) for f in findings(check(document), "raised-digits")] == [["2"]] * found


@pytest.mark.parametrize(("length", "severity"), [(4, "info"), (200, "warning")])
def test_powers_on_an_axis_are_only_noted_unlike_those_in_a_table(length, severity):
    pen = Pen()
    for row in range(6):
        page = pen.line(f"{pen.show('10')} {pen.shifted(str(row), 7, 4)}", 2 * row)[0]
        page.draw_line((92, 74 + 32 * row), (92 + length, 74 + 32 * row), width=0.6)
    assert findings(check(pen.document), "raised-digits")[0].severity == severity


def test_the_pieces_of_a_brace_in_a_formula_are_no_loss():
    says = {"n": "\U0001d45b", "_": " "}
    document = Pen(says=says).write(f"{PROSE}\nn = 1___ + 2___ + 3___")
    assert not findings(check(document), "characters-as-spaces")


def cross(page, box):
    page.draw_line(box.tl, box.br)
    page.draw_line(box.tr, box.bl)


def ring(page, box):
    page.draw_oval(box)


def dot(page, box):
    page.draw_circle((box.tl + box.br) / 2, box.width / 4, color=None, fill=0)


def unmapped_tick(page, box):
    write_remapped(page, lambda c: None, "✓", font="zadb", left=box.x0 + 2, top=box.y1 - 2, size=9)


@pytest.mark.parametrize(
    "options",
    [
        {"mark": tick},
        {"mark": tick, "side": 18},
        {"mark": cross, "side": 8},
        {"mark": dot},
        {"mark": dot, "frame": ring},
        {"mark": unmapped_tick},
    ],
    ids=["tick", "large", "cross", "dot", "radio", "glyph"],
)
def test_ticks_that_copy_as_nothing(options):
    (finding,) = findings(check(form(**options)), "lost-ticks")
    assert "2 ticks" in finding.message
    assert finding.shows == "☑ Yes ☐ No"


def pictured(*marks):
    """A mark that pastes a picture of some marks."""
    source = pymupdf.open().new_page(width=12, height=12)
    for mark in marks:
        mark(source, pymupdf.Rect(0.5, 0.5, 11.5, 11.5))
    pixels = source.get_pixmap(dpi=300)
    return lambda page, box: page.insert_image(box, pixmap=pixels)


def test_boxes_that_are_pictures_need_both_states():
    empty, ticked = pictured(pymupdf.Page.draw_rect), pictured(pymupdf.Page.draw_rect, tick)
    answers = iter([ticked, empty, empty, ticked])
    (finding,) = findings(check(form(None, lambda *place: next(answers)(*place))), "lost-ticks")
    assert finding.shows == "☑ Yes ☐ No"
    assert not findings(check(form(None, ticked)), "lost-ticks")


def unmapped_word(page, box):
    write_remapped(page, lambda c: None, "❀✓❀", font="zadb", left=box.x0, top=box.y1 - 2, size=9)


def arrowhead(page, box):
    page.draw_polyline([box.tl, (box.x1, box.y0 + box.height / 2), box.bl], fill=0)


@pytest.mark.parametrize(
    ("mark", "left", "found"),
    [
        (tick, 250, True),
        (pictured(tick), 250, True),
        (unmapped_tick, 250, True),
        (tick, 54, False),
        (arrowhead, 250, False),
        (unmapped_word, 250, False),
    ],
    ids=["path", "picture", "glyph", "bullets", "arrows", "within a word"],
)
def test_ticks_with_no_box_count_in_a_table(mark, left, found):
    document = prose()
    for row, label in enumerate(("Backups", "Email", "Support")):
        write(document[0], label, top=300 + 20 * row)
        if row != 1:
            mark(document[0], pymupdf.Rect(left, 288 + 20 * row, left + 14, 302 + 20 * row))
    shown = [finding.shows for finding in findings(check(document), "lost-ticks")]
    assert shown == ["Backups ☑"] * found


@pytest.mark.parametrize("on", [True, False])
def test_a_check_box_field_counts_if_it_is_on(on):
    document = prose("I agree to the terms.")
    field = pymupdf.Widget()
    field.field_type, field.field_name = pymupdf.PDF_WIDGET_TYPE_CHECKBOX, "agree"
    field.rect, field.field_value = pymupdf.Rect(55, 62, 67, 74), on
    document[0].add_widget(field)
    assert bool(findings(check(document), "lost-ticks")) == on


@pytest.mark.parametrize(
    ("boxes", "found"), [("☑☐", True), ("☒☐", True), ("☑☑", False), ("☐☐", False)]
)
def test_boxes_of_a_symbol_font_need_both_states(boxes, found):
    document = prose()
    pen = Pen("symbols", lambda c: None, document)
    for row, (box, label) in enumerate(zip(boxes, ("Married", "Single"), strict=True), 10):
        pen.write(box, row)
        write(document[0], label, left=88, top=72 + 16 * row)
    assert bool(findings(check(document), "lost-ticks")) == found


def answers(marks, side=12, under=False):
    """A box for each mark: in a column whose boxes touch, or each under its label."""
    document = prose()
    for nth, mark in enumerate(marks):
        left, top = (72 + 60 * nth, 305) if under else (72, 290 + (side + 1) * nth)
        box = pymupdf.Rect(left, top, left + side, top + side)
        document[0].draw_rect(box)
        if mark:
            mark(document[0], box)
        place = {"left": left, "top": 300} if under else {"left": box.x1 + 5, "top": box.y1 - 2}
        write(document[0], ("Email", "Post", "Phone", "Fax", "None")[nth], **place)
    return document


@pytest.mark.parametrize("layout", [{}, {"under": True}, {"side": 32}], ids=str)
@pytest.mark.parametrize("mark", [tick, cross, None])
def test_boxes_may_touch_stand_under_their_labels_or_be_large(layout, mark):
    found = findings(check(answers([None, mark, None], **layout)), "lost-ticks")
    assert ["☑ Post" in finding.shows for finding in found] == [True] * bool(mark)


def test_a_list_of_square_icons_is_no_form():
    def polygon(corners):
        def draw(page, box):
            middle = (box.tl + box.br) / 2
            turns = (pymupdf.Matrix(360 * nth / corners) for nth in range(corners + 1))
            page.draw_polyline([middle + pymupdf.Point(0, -3) * turn for turn in turns], fill=0)

        return draw

    assert not findings(check(answers([None, *map(polygon, (3, 5, 6, 8))])), "lost-ticks")


def test_a_letter_in_a_box_copies():
    document = form(lambda page, box: write(page, "X", left=box.x0 + 2, top=box.y1 - 2, size=9))
    assert check(document).verdict == "pass"


def test_the_key_of_a_chart_is_no_form():
    document = prose()
    page = document[0]
    for row, (label, fill) in enumerate((("Adults", 0.2), ("Children", 1), ("Dogs", 0.7))):
        page.draw_rect((72, 290 + 20 * row, 83, 301 + 20 * row), fill=fill)
        write(page, label, left=88, top=300 + 20 * row)
    dot(page, pymupdf.Rect(72, 350, 83, 361))
    write(page, "Total", left=88, top=360)
    assert check(document).verdict == "pass"


def with_short_lines(parts, underlined=False):
    """Words with a gap between them, and a line in each gap, as TeX draws an underscore."""
    pen = Pen()
    pen.write(PROSE, row=2)
    page = pen.line(pen.show(*(each for part in parts for each in (part, 0.4))))[0]
    x = 72
    for part in parts[:-1]:
        start, x = x, x + 11 * (pen.width(part) + 0.4)
        page.draw_line((x - 3.7, 71.8), (x - 0.4, 71.8), width=0.4)
        if underlined:
            page.draw_line((start, 71.8), (x - 3.7, 71.8), width=0.4)
    return pen.document


def test_underscores_that_are_drawn_as_lines():
    document = with_short_lines(["Set MAX", "RETRY", "COUNT first."])
    (finding,) = findings(check(document), "characters-as-spaces")
    assert (finding.severity, finding.sample) == ("warning", "Set MAX RETRY COUNT first.")
    assert finding.shows == "Set MAX_RETRY_COUNT first."
    assert check(document, settings=LEGAL).verdict == "fail"


def test_an_underline_that_is_drawn_in_parts_is_no_underscore():
    assert check(with_short_lines(["Read", "this", "first."], underlined=True)).verdict == "pass"


def japanese(parts):
    """Each part is some text, its size, and its place in points from the start of the line."""
    document = new_document()
    for text, size, across, up in parts:
        write(document[0], text, font="cjk", size=size, left=72 + across, top=100 - up)
    return document


READINGS = [("し", 6, 3, 12), ("みん", 6, 12, 12), ("みな", 6, 36, 12)]
WORDS = [("市", 12, 0, 0), ("民の", 12, 12, 0), ("皆さんへ。", 12, 36, 0)]


def test_furigana_that_is_spliced_into_words():
    document = japanese([part for pair in zip(READINGS, WORDS, strict=True) for part in pair])
    (finding,) = findings(check(document), "reading-order")
    assert (finding.severity, finding.shows) == ("warning", "市民の皆さんへ。")
    assert marked(finding) == ["し", "みん", "みな"]
    assert check(document, settings=LEGAL).pages[0].verdict == "fail"


def test_furigana_after_its_sentence_is_noted():
    assert findings(check(japanese(WORDS + READINGS)), "reading-order")[0].severity == "info"


def test_a_small_line_over_a_heading_is_no_furigana():
    document = japanese([("みんなの港のお知らせ", 6, 0, 12), *WORDS])
    assert not findings(check(document), "reading-order")
