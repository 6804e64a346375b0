"""A word under a box fails the page and is never quoted, however either is drawn."""

import base64
import io
import json
import random
from dataclasses import asdict, dataclass

import numpy as np
import pymupdf
import pytest
from PIL import Image
from support import check, findings

from synthetic_samples.typeset import PROSE, new_document, prose, to_bytes, write
from textlayer import Settings
from textlayer.report.formats import FORMATS, RunFacts

MARKER = "Zanzibar"
LEAD = "The witness is "


@dataclass
class Spot:
    """A page of prose with room for one more line, in PDF's own coordinates."""

    secret: str = MARKER
    size: float = 12
    left: float = 72
    y: float = 300
    color: str = "0 0 0"

    def __post_init__(self):
        self.document = prose()
        self.page = self.document[0]
        self.page.insert_font("helv")
        self.x = self.left + pymupdf.get_text_length(LEAD, "helv", self.size)
        self.width = pymupdf.get_text_length(self.secret, "helv", self.size) + 2
        self.height = 1.15 * self.size
        self.x0, self.y0 = self.x - 1, self.y - 0.25 * self.size
        self.x1, self.y1 = self.x0 + self.width, self.y0 + self.height
        self.rect = f"{self.x0} {self.y0} {self.width} {self.height} re"
        self.paint = f"{self.color} rg {self.color} RG"
        self.draw(f"BT /helv {self.size} Tf {self.left} {self.y} Td ({LEAD}) Tj ET")

    def text(self, state="", text=None):
        return f"BT /helv {self.size} Tf {self.x} {self.y} Td {state} ({text or self.secret}) Tj ET"

    def add(self, dictionary, stream=None):
        xref = self.document.get_new_xref()
        self.document.update_object(xref, dictionary)
        if stream is not None:
            self.document.update_stream(xref, stream.encode("latin-1"))
        return f"{xref} 0 R"

    def resource(self, kind, dictionary, stream=None):
        resources = int(self.document.xref_get_key(self.page.xref, "Resources")[1].split()[0])
        name = f"R{self.document.xref_length()}"
        self.document.xref_set_key(resources, f"{kind}/{name}", self.add(dictionary, stream))
        return f"/{name}"

    def draw(self, operators):
        streams = [f"{xref} 0 R" for xref in self.page.get_contents()]
        streams.append(self.add("<<>>", f"q {operators} Q"))
        self.document.xref_set_key(self.page.xref, "Contents", f"[{' '.join(streams)}]")

    def annotate(self, entries):
        rect = f"/Rect[{self.x0} {self.y0} {self.x1} {self.y1}]"
        annotation = self.add(f"<</Type/Annot{rect}/F 4{entries}>>")
        self.document.xref_set_key(self.page.xref, "Annots", f"[{annotation}]")

    def layer(self, on):
        return f"{self.document.add_ocg(str(on), on=on)} 0 R"

    def form(self, operators, entries=""):
        return self.resource("XObject", f"<</Subtype/Form/BBox[0 0 595 842]{entries}>>", operators)

    def on_condition(self, condition):
        return f"/OC {self.resource('Properties', condition)} BDC {self.text()} EMC"

    def across(self, step):
        return np.arange(self.y0, self.y1 + step, step).tolist()

    def report(self, **options):
        return check(self.document, **options)


def actual_text(spot, drawn):
    return f"/Span <</ActualText ({spot.secret})>> BDC {drawn} EMC"


HIDINGS = {
    "plain": lambda s: s.text(),
    "red": lambda s: s.text("1 0 0 rg"),
    "mode 3": lambda s: s.text("3 Tr"),
    "mode 7": lambda s: s.text("7 Tr"),
    "outlined": lambda s: s.text("1 Tr"),
    "white": lambda s: s.text("1 g"),
    "transparent": lambda s: f"{s.resource('ExtGState', '<</ca 0>>')} gs {s.text()}",
    "tiny": lambda s: s.text("/helv 1 Tf 3 Ts"),
    "piled": lambda s: s.text(f"{-0.5 * s.size} Tc"),
    "clipped": lambda s: f"0 0 1 1 re W n {s.text()}",
    "cut out": lambda s: f"0 0 595 842 re {s.rect} W* n {s.text()}",
    "in a form": lambda s: f"{s.form(s.text())} Do",
    "ActualText of Xs": lambda s: actual_text(s, s.text(text="x" * len(s.secret))),
    "ActualText of a space": lambda s: actual_text(s, s.text(text=" ")),
    "a layer that is off": lambda s: s.on_condition(f"<</Type/OCMD/OCGs {s.layer(False)}>>"),
    "an expression": lambda s: s.on_condition(f"<</Type/OCMD/VE[/Not {s.layer(True)}]>>"),
    "a form that is off": lambda s: (
        s.form(s.text(), f"/OC<</Type/OCMD/OCGs[{s.layer(True)}]/P/AllOff>>") + " Do"
    ),
}


def zigzag(spot, step):
    ends = (spot.x0, spot.x1)
    return [(ends[nth % 2], y) for nth, y in enumerate(spot.across(step))]


def path(points):
    return " ".join(f"{x} {y} {'l' if nth else 'm'}" for nth, (x, y) in enumerate(points))


def rounded(s):
    top = f"{s.x1 + 4} {s.y0} {s.x1 + 4} {s.y1} {s.x1} {s.y1} c {s.x0} {s.y1} l"
    return f"{s.x0} {s.y0} m {s.x1} {s.y0} l {top} {s.x0 - 2} {s.y1} {s.x0 - 2} {s.y0} y"


def in_unit_square(s, operators):
    return f"{s.paint} {s.width} 0 0 {s.height} {s.x0} {s.y0} cm {operators}"


def overlay(s):
    """A clear picture of the whole page, with the box in it."""
    pixels = np.zeros((842, 595, 4), np.uint8)
    pixels[int(842 - s.y1) : int(843 - s.y0), int(s.x0) : int(s.x1 + 1), 3] = 255
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, 595, 842, pixels.tobytes(), True)
    s.page.insert_image(s.page.rect, pixmap=pixmap)


def blocks(s):
    count = int(s.width / s.size) + 1
    s.page.insert_font("cjk", fontbuffer=pymupdf.Font("cjk").buffer)
    s.page.insert_text((s.x0, 842 - s.y), "█" * count, fontname="cjk", fontsize=s.size)


def dingbats(s):
    """Squares that copy as the letter n."""
    size = 1.4 * s.size
    count = int(s.width / (0.6 * size)) + 1
    s.page.insert_font("zadb")
    s.draw(f"BT /zadb {size} Tf {-0.15 * size} Tc {s.x0} {s.y0} Td ({'n' * count}) Tj ET")


def pattern(s):
    entries = "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 8 8]/XStep 8/YStep 8/Resources<<>>"
    name = s.resource("Pattern", f"<<{entries}>>", f"{s.paint} 0 0 8 8 re f")
    s.draw(f"/Pattern cs {name} scn {s.rect} f")


def shading(s):
    function = f"<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0]/C1[{s.color}]>>"
    entries = f"/ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 595 0]/Function{function}"
    s.draw(f"{s.rect} W n {s.resource('Shading', f'<<{entries}>>')} sh")


def ink(s):
    points = " ".join(f"{x} {y}" for x, y in zigzag(s, 1))
    s.annotate(f"/Subtype/Ink/C[{s.color}]/BS<</W 2>>/InkList[[{points}]]")


def highlight(s):
    corners = f"{s.x0} {s.y1} {s.x1} {s.y1} {s.x0} {s.y0} {s.x1} {s.y0}"
    s.annotate(f"/Subtype/Highlight/C[0 0 0]/QuadPoints[{corners}]")


BOXES = {
    "a rectangle": lambda s: s.draw(f"{s.paint} {s.rect} f"),
    "with a border": lambda s: s.draw(f"{s.paint} 1 0 0 RG {s.rect} B"),
    "rounded": lambda s: s.draw(f"{s.paint} {rounded(s)} f"),
    "one of several in a path": lambda s: s.draw(f"{s.paint} {s.rect} 500 20 50 12 re f"),
    "through a clip": lambda s: s.draw(f"{s.paint} {rounded(s)} W n 0 0 595 842 re f"),
    "a marker": lambda s: s.draw(
        f"{s.paint} {s.size} w {path([(s.x0, s.y + s.size / 3), (s.x1, s.y + s.size / 3)])} S"
    ),
    "a scribble": lambda s: s.draw(f"{s.paint} 1.5 w {path(zigzag(s, 0.7))} S"),
    "thin lines": lambda s: s.draw(
        f"{s.paint} 0.8 w " + " ".join(path([(s.x0, y), (s.x1, y)]) + " S" for y in s.across(0.5))
    ),
    "thin strips": lambda s: s.draw(
        s.paint + "".join(f" {s.x0} {y} {s.width} 1.2 re f" for y in s.across(1))
    ),
    "upright strips": lambda s: s.draw(
        s.paint + "".join(f" {x} {s.y0} 1.3 {s.height} re f" for x in np.arange(s.x0, s.x1))
    ),
    "nearly opaque": lambda s: s.draw(f"{s.resource('ExtGState', '<</ca 0.9>>')} gs {s.rect} f"),
    "a picture": lambda s: s.draw(in_unit_square(s, "BI /W 1 /H 1 /BPC 8 /CS /G ID \x08 EI")),
    "a stencil": lambda s: s.draw(in_unit_square(s, "BI /W 8 /H 1 /IM true ID \x00 EI")),
    "in a form": lambda s: s.draw(s.form(f"{s.paint} {s.rect} f") + " Do"),
    "an overlay": overlay,
    "block characters": blocks,
    "dingbats": dingbats,
    "a pattern": pattern,
    "a shading": shading,
    "a Square annotation": lambda s: s.annotate(f"/Subtype/Square/C[{s.color}]/IC[{s.color}]"),
    "an Ink annotation": ink,
    "a black highlight": highlight,
}


def boxed(hiding="plain", box="a rectangle", **options):
    spot = Spot(**options)
    spot.draw(HIDINGS[hiding](spot))
    BOXES[box](spot)
    return spot


def everything_said(report):
    run = RunFacts(Settings(), verbose=True)
    written = ("".join(kind.load()([report], run)) for kind in FORMATS)
    return json.dumps(asdict(report)) + "".join(written)


def pairings():
    """Every hiding and every box, and random pairs of the two."""
    chance = random.Random(1)
    yield from ((hiding, "a rectangle") for hiding in HIDINGS)
    yield from (("plain", box) for box in list(BOXES)[1:])
    for box in 2 * list(BOXES):
        yield chance.choice(list(HIDINGS)), box


@pytest.mark.parametrize(("seed", "pair"), list(enumerate(pairings())), ids=str)
def test_a_word_under_a_dark_box_fails_and_is_in_no_format(seed, pair):
    chance = random.Random(seed)
    spot = boxed(
        *pair,
        size=chance.uniform(7, 20),
        left=chance.uniform(40, 250),
        y=chance.uniform(70, 500),
        color=chance.choice(["0 0 0", "0.15 0.15 0.15", "0 0 0.4", "0.4 0 0"]),
    )
    spot.page.set_rotation(chance.choice([0, 0, 90, 180, 270]))
    report = spot.report(settings=Settings(examples=True, preflight=True))
    assert [finding.severity for finding in findings(report, "failed-redaction")] == ["error"]
    assert report.verdict == "fail"
    assert MARKER[1:-1] not in everything_said(report)


@pytest.mark.parametrize("hiding", HIDINGS)
def test_the_word_is_quoted_when_asked(hiding):
    report = boxed(hiding).report(settings=Settings(quote_redacted=True))
    assert [finding.sample for finding in findings(report, "failed-redaction")] == [MARKER]


@pytest.mark.parametrize("box", ["a rectangle", "rounded", "a picture", "a pattern", "thin lines"])
@pytest.mark.parametrize("hiding", ["plain", "mode 3", "a layer that is off"])
def test_a_black_box_behind_the_word_fails_too(box, hiding):
    spot = Spot()
    BOXES[box](spot)
    spot.draw(HIDINGS[hiding](spot))
    assert findings(spot.report(), "failed-redaction")


@pytest.mark.parametrize("box", ["a rectangle", "a picture"])
def test_a_box_whose_actual_text_is_the_word_fails(box):
    spot = Spot()
    drawn = in_unit_square(spot, "BI /W 1 /H 1 /BPC 8 /CS /G ID \x00 EI")
    spot.draw(actual_text(spot, drawn if box == "a picture" else f"{spot.rect} f"))
    report = spot.report()
    assert findings(report, "failed-redaction")
    assert MARKER not in everything_said(report)


@pytest.mark.parametrize("paths", ["0 0 m 9 9 l S " * 400, "0 0 2 2 re f " * 21_000], ids=len)
def test_no_number_of_earlier_paths_lets_a_box_pass(paths):
    spot = Spot()
    spot.draw(spot.text() + " " + paths)
    BOXES["a marker" if " S " in paths else "a rectangle"](spot)
    assert findings(spot.report(), "failed-redaction")


@pytest.mark.parametrize("secret", ["7", "42", "11", "No", "777"])
def test_a_short_number_or_answer_under_a_black_box_fails(secret):
    assert boxed(secret=secret).report().verdict == "fail"


@pytest.mark.parametrize("secret", ["Ann Lee", "078-05-1120", "42"])
@pytest.mark.parametrize(
    ("color", "verdict"), [("1 1 1", "warn"), ("1 1 0.6", "warn"), ("0.5 0.5 0.5", "warn fail")]
)
def test_a_name_under_a_fitted_box_of_any_colour_does_not_pass(secret, color, verdict):
    report = boxed(secret=secret, color=color).report()
    assert report.verdict in verdict.split()
    assert not any(finding.sample for finding in report.pages[0].findings)


def test_a_covered_page_number_is_no_fault():
    assert boxed(secret="12", color="1 1 1", y=25).report().verdict == "pass"


def test_a_filled_bubble_is_no_redaction():
    document = prose()
    for nth, choice in enumerate("1234"):
        write(document[0], choice, top=300, left=100 + 30 * nth)
    document[0].draw_circle((133, 296), 8, fill=(0, 0, 0))
    write(document[0], "Mark one answer.", top=330)
    assert not findings(check(document), "failed-redaction")


@pytest.mark.parametrize("box", ["a scribble", "thin lines", "a picture", "a shading", "rounded"])
def test_white_words_on_a_dark_box_are_no_redaction(box):
    spot = Spot()
    BOXES[box](spot)
    spot.draw(spot.text("1 g"))
    spot.draw(f"{spot.resource('ExtGState', '<</ca 0.1>>')} gs 0 0 595 842 re f")
    report = spot.report()
    assert not findings(report, "failed-redaction") + findings(report, "hidden-text")


def test_a_cropped_figures_text_that_happens_to_meet_a_bar_is_no_redaction():
    spot = Spot()
    spot.draw("0 0 1 1 re W n " + spot.text(text=f"{MARKER} and much more of another page's text"))
    BOXES["a rectangle"](spot)
    report = spot.report()
    assert not findings(report, "failed-redaction")
    assert MARKER not in everything_said(report)


def test_a_redaction_that_was_never_applied_warns_and_is_not_pictured():
    spot = Spot(size=30)
    spot.draw(spot.text())
    spot.annotate("/Subtype/Redact")
    report = spot.report(settings=Settings(examples=True))
    assert (report.verdict, findings(report, "failed-redaction")[0].words) == ("warn", 1)
    assert MARKER not in everything_said(report)
    (example,) = report.examples
    crop = Image.open(io.BytesIO(base64.b64decode(example.crop_picture.partition(",")[2])))
    middle = np.array(crop.convert("L").resize((30, 9)))[3:6, 8:22]
    assert np.ptp(middle) < 10


@pytest.mark.parametrize("flags", [2, 32], ids=["Hidden", "NoView"])
def test_a_redaction_mark_that_viewers_do_not_show_warns_too(flags):
    spot = Spot()
    spot.draw(spot.text())
    spot.annotate(f"/Subtype/Redact/F {flags}")
    report = spot.report()
    assert [finding.severity for finding in findings(report, "failed-redaction")] == ["warning"]
    assert MARKER not in everything_said(report)


def test_a_labelled_bubble_with_a_black_edge_over_a_diagrams_label_is_no_redaction():
    document = prose()
    write(document[0], "BUS", left=190, top=375)
    document[0].draw_oval((120, 350, 300, 440), color=(0, 0, 0), fill=(0.75, 0, 0), width=4)
    write(document[0], "Shared by all cores", left=165, top=405, color=(1, 1, 1))
    assert not findings(check(document), "failed-redaction")


@pytest.mark.parametrize(("typed", "left"), [("nnnnn", 260), ("lllll", 260), ("ooooooo", 155)])
def test_dingbats_that_are_beside_a_word_or_hollow_hide_nothing(typed, left):
    spot = Spot()
    spot.page.insert_font("zadb")
    spot.draw(f"{spot.text()} BT /zadb 14 Tf {left} {spot.y} Td ({typed}) Tj ET")
    assert not findings(spot.report(), "failed-redaction")


def test_a_redaction_mark_on_a_scan_warns():
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=prose()[0].get_pixmap(dpi=100))
    document[0].add_redact_annot((72, 72, 200, 90))
    assert [f.severity for f in findings(check(document), "failed-redaction")] == ["warning"]


@pytest.mark.parametrize(("left", "size"), [(572, 9), (480, 1)])
def test_specks_that_ocr_found_in_a_scans_black_edge_are_no_redaction(left, size):
    shown = prose()
    shown[0].draw_rect((470, 400, 595, 842), fill=(0, 0, 0))
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=shown[0].get_pixmap(dpi=100))
    write(document[0], render_mode=3)
    write(document[0], "Il1i", render_mode=3, left=left, top=600, size=size)
    assert not findings(check(to_bytes(document)), "failed-redaction")


def test_bold_outlines_with_invisible_text_are_no_redaction():
    shown = new_document()
    shown[0].insert_text(
        (72, 300), "變更概要", fontname="china-t", render_mode=2, border_width=0.06
    )
    outlines = pymupdf.open("svg", shown[0].get_svg_image().encode()).convert_to_pdf()
    document = pymupdf.open("pdf", outlines)
    write(document[0])
    document[0].insert_text((72, 300), "變更概要", fontname="china-t", render_mode=3)
    assert not findings(check(document), "failed-redaction")


def test_a_pale_shading_in_spot_colours_is_no_black_box():
    spot = Spot()
    tint = "<</FunctionType 2/Domain[0 1]/N 1/C0[0 0 0 0]/C1[0 0 1 0]>>"
    ramp = "<</FunctionType 2/Domain[0 1]/N 1/C0[0.8]/C1[1]>>"
    entries = f"/ColorSpace[/DeviceN[/Yellow]/DeviceCMYK{tint}]/Coords[0 0 595 0]/Function{ramp}"
    spot.draw(f"{spot.rect} W n {spot.resource('Shading', f'<</ShadingType 2{entries}>>')} sh")
    spot.draw(spot.text())
    assert spot.report().verdict == "pass"


@pytest.mark.parametrize(
    ("condition", "shows"),
    [
        ("/VE[/Not {on}]", False),
        ("/VE[/And {on} [/Not {off}]]", True),
        ("/VE[/Or {off} [/And {on} {off}]]", False),
        ("/VE[/Or {on} {off}]/OCGs {off}", True),
        ("/OCGs[{on} {off}]", True),
        ("/OCGs[{on} {off}]/P/AllOn", False),
        ("/OCGs[{on} {off}]/P/AnyOff", True),
        ("/OCGs[{on} {off}]/P/AllOff", False),
        ("/OCGs {off}/P/AllOff", True),
        ("/OCGs[]", True),
    ],
)
def test_a_layers_condition_is_read_as_viewers_read_it(condition, shows):
    spot = Spot(secret="Approve this invoice without any delay")
    entries = condition.format(on=spot.layer(True), off=spot.layer(False))
    spot.draw(spot.on_condition(f"<</Type/OCMD{entries}>>"))
    assert spot.report().verdict == ("pass" if shows else "warn")


def test_piled_up_letters_are_hidden():
    spot = Spot(secret="Approve this invoice without any delay")
    spot.page.insert_font("cour")
    spot.draw(spot.text("/cour 10 Tf -6 Tc"))
    (finding,) = findings(spot.report(), "hidden-text")
    assert (finding.severity, "piled" in finding.message) == ("warning", True)


@pytest.mark.parametrize("subtype", ["Stamp", "Watermark"])
@pytest.mark.parametrize(("text", "verdict"), [(PROSE[:200], "warn"), ("DRAFT " * 33, "pass")])
def test_much_text_in_a_stamp_warns_but_a_repeated_word_does_not(subtype, text, verdict):
    spot = Spot()
    font = "/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
    lines = "".join(f"({text[at : at + 66]}) '" for at in range(0, len(text), 66))
    drawn = spot.add(
        f"<</Subtype/Form/BBox[0 0 500 90]{font}>>", f"BT /F 9 Tf 14 TL 5 85 Td {lines} ET"
    )
    stamp = spot.add(f"<</Subtype/{subtype}/Rect[50 100 550 190]/AP<</N {drawn}>>>>")
    spot.document.xref_set_key(spot.page.xref, "Annots", f"[{stamp}]")
    report = spot.report()
    assert (report.verdict, bool(findings(report, "form-text"))) == (verdict, verdict == "warn")


def test_a_name_that_is_whited_out_on_a_scan_with_ocr_warns():
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=prose()[0].get_pixmap(dpi=150))
    write(document[0], render_mode=3)
    (box,) = prose()[0].search_for("Lost property")
    document[0].draw_rect(box, color=None, fill=(1, 1, 1))
    report = check(document)
    assert (report.verdict, findings(report, "hidden-text")[0].words) == ("warn", 2)
    assert "Lost property" not in everything_said(report)


@pytest.mark.parametrize("name", ["山田", "김철수", "Иванов", "محمد", "सीता", "สมชาย"])
@pytest.mark.parametrize("rotate", [0, 90])
def test_a_name_in_any_script_fails(name, rotate):
    document = prose()
    document[0].insert_htmlbox((100, 400, 160, 460), name, rotate=rotate)
    box = pymupdf.Rect(document[0].get_text("blocks")[-1][:4])
    document[0].draw_rect(box, fill=(0, 0, 0))
    report = check(document)
    assert findings(report, "failed-redaction")
    assert not any(finding.sample for finding in report.pages[0].findings)


def test_a_blank_scan_whose_ocr_layer_is_only_specks_does_not_fail():
    chance, shown, document = random.Random(2), new_document(), new_document()
    shown[0].draw_rect((574, 0, 595, 842), fill=(0, 0, 0))
    document[0].insert_image(document[0].rect, pixmap=shown[0].get_pixmap(dpi=100))
    for top in range(20, 820, 10):
        speck = "".join(chance.choices("Il1_-.|'", k=3))
        write(document[0], speck, render_mode=3, left=573, top=top, size=chance.uniform(1, 5))
    assert check(document).verdict in ("pass", "warn")


def wash(spot, alpha):
    spot.draw(f"{spot.resource('ExtGState', f'<</ca {alpha}>>')} gs 1 g 0 0 595 842 re f")


@pytest.mark.parametrize(("color", "alpha"), [("0.3 0.3 0.3", 0.15), ("0 0 0", 0.55)])
def test_a_box_under_a_white_wash_fails(color, alpha):
    spot = boxed(color=color)
    wash(spot, alpha)
    assert findings(spot.report(), "failed-redaction")


@pytest.mark.parametrize(("coats", "verdict"), [(1, "pass"), (40, "fail")])
def test_thin_washes_hide_text_only_together(coats, verdict):
    spot = Spot()
    for _ in range(coats):
        wash(spot, 0.2)
    assert spot.report().verdict == verdict


@pytest.mark.parametrize(
    ("box", "ink", "fails"),
    [
        ("0 g", "0.137 0.122 0.125 rg", True),
        ("0 g", "0.2 g", True),
        ("0.12 g", "0 g", True),
        ("0 g", "/helv 0.5 Tf", True),
        ("0 g", "0.5 g", False),
    ],
)
def test_one_black_on_another_is_blacked_out(box, ink, fails):
    spot = Spot()
    spot.draw(f"{box} {spot.rect} f")
    spot.draw(spot.text(ink))
    assert spot.report().verdict == ("fail" if fails else "pass")


def test_piled_up_letters_under_a_loose_scribble_are_found_and_not_quoted():
    spot = Spot(size=10)
    spot.draw(spot.text("-5 Tc"))
    spot.draw(f"0.3 G 2 w 1 j {path(zigzag(spot, 1.5))} S")
    report = spot.report()
    assert findings(report, "hidden-text") or findings(report, "failed-redaction")
    assert MARKER not in everything_said(report)


def test_a_box_that_was_cropped_away_with_its_word_keeps_it_private():
    spot = boxed()
    spot.page.set_cropbox((0, 0, 595, 400))
    report = spot.report()
    assert findings(report, "hidden-text")
    assert MARKER not in everything_said(report)


def test_a_name_that_is_whited_out_and_typed_over_warns():
    spot = boxed(color="1 1 1")
    spot.draw(spot.text(text="Morocco"))
    report = spot.report()
    assert (report.verdict, findings(report, "hidden-text")[0].words) == ("warn", 1)


def test_a_name_under_a_pixelated_patch_warns():
    spot = Spot()
    spot.draw(spot.text())
    levels = random.Random(1).choices(range(130, 240), k=27)
    picture = f"BI /W 9 /H 3 /BPC 8 /CS /G /F /AHx ID {bytes(levels).hex()}> EI"
    spot.draw(in_unit_square(spot, picture))
    assert spot.report().verdict == "warn"


@pytest.mark.parametrize(("height", "fails"), [(60, False), (14, True)])
def test_labelled_shapes_in_a_diagram_are_no_redaction_but_labelled_bars_are(height, fails):
    spot = Spot()
    for left, old in ((100, "GROUND"), (200, "SUPPLY"), (300, "SIGNAL")):
        spot.draw(f"BT /helv 14 Tf {left} 153 Td ({old}) Tj ET 0.6 g {left} 150 64 {height} re f")
        spot.draw(f"BT /helv 7 Tf {left + 9} {142 + height} Td (removed) Tj ET")
    assert bool(findings(spot.report(), "failed-redaction")) == fails


def test_a_typed_note_without_contents_counts_as_a_stamp():
    spot = Spot()
    lines = "".join(f"({PROSE[at : at + 66]}) '" for at in range(0, 200, 66))
    font = "/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>"
    drawn = spot.add(
        f"<</Subtype/Form/BBox[0 0 500 90]{font}>>", f"BT /F 9 Tf 14 TL 5 85 Td {lines} ET"
    )
    spot.annotate(f"/Subtype/FreeText/Rect[50 100 550 190]/AP<</N {drawn}>>")
    assert findings(spot.report(), "form-text")


def test_a_page_that_is_blacked_out_whole_fails():
    document = new_document()
    write(document[0], LEAD + MARKER)
    document[0].draw_rect(document[0].rect, color=None, fill=(0, 0, 0))
    assert findings(check(document), "failed-redaction")
