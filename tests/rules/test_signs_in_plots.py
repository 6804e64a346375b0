"""The signs of plots and formulas are no blacked-out words, and no ticks."""

import pytest
from support import check, findings

from synthetic_samples.costly import add_stream
from synthetic_samples.typeset import prose
from textlayer.evidence.layout.tick_shapes import Look, glyph_look
from textlayer.pdf.glyph_raster import draw_reference


@pytest.mark.parametrize(("left", "fails"), [(-400, False), (0, True)], ids=["markers", "letters"])
def test_glyphs_of_no_width_under_a_line_are_redacted_only_if_they_are_letters(left, fails):
    document = prose()
    page = document[0]
    shape = add_stream(document, b"0 0 d0 60 w %d 0 800 700 re S" % left)
    font = (
        "<</Type/Font/Subtype/Type3/FontBBox[-400 0 800 700]/FontMatrix[.001 0 0 .001 0 0]"
        f"/CharProcs<</r {shape} 0 R/s {shape} 0 R>>/Encoding<</Differences[114/r/s]>>"
        "/FirstChar 114/LastChar 115/Widths[0 0]>>"
    )
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "Font/Dots", font)
    plot = b" BT /Dots 5 Tf 300 200 Td (rsrs) Tj ET 9 w 200 202 m 400 202 l S"
    page.set_contents(add_stream(document, page.read_contents() + plot))
    assert bool(findings(check(document), "failed-redaction")) == fails


def test_a_tick_that_hangs_from_its_baseline_is_a_root_sign():
    tick = draw_reference("✓")
    assert glyph_look(tick) is Look.BARE_TICK
    assert glyph_look(tick._replace(top=1)) is Look.OTHER
