"""Sets text with HarfBuzz, and maps its glyphs to Unicode in the ways that PDF makers do."""

import io
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import pymupdf
import uharfbuzz
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from pymupdf import mupdf

from synthetic_samples.font_maps import set_to_unicode
from synthetic_samples.lettering import as_letters, with_actual_text
from synthetic_samples.typeset import MARGIN, new_document
from textlayer.evidence.shapes.cluster_parts import parts_of
from textlayer.pdf.font_tables import cmap_texts, substituted_texts

SIZE, LEADING = 11, 22
NOTHING = "\u200b"  # what a maker lets a glyph say when its neighbours have said it all
Map = dict[int, str]


class Cluster(NamedTuple):
    text: str
    glyphs: list[int]
    """In the order of writing: from the right in Arabic."""
    places: list[tuple[float, float]]

    def said(self, texts: Map) -> str:
        return "".join(texts.get(glyph, "\ufffd") for glyph in self.glyphs)

    def is_said_by(self, texts: Map) -> bool:
        """In any order."""
        return parts_of(self.said(texts)) == parts_of(self.text)


def bundled_face(script: str) -> bytes:
    """MuPDF's own font for a script, such as TAMIL."""
    return bytes(pymupdf.Font(script=getattr(mupdf, f"UCDN_SCRIPT_{script}")).buffer)


class Shaped:
    """A text in one face."""

    def __init__(self, program: bytes, text: str, width: int = 60) -> None:
        self.program = program
        self._encoded = cmap_texts(program)
        self._true = self._encoded | substituted_texts(program, self._encoded)
        self._font = uharfbuzz.Font(uharfbuzz.Face(program))
        self.lines = [_shaped(self._font, line) for line in textwrap.wrap(text, width)]
        self.clusters = [cluster for line in self.lines for cluster in line]

    def encoded(self) -> Map:
        """Only what the font's cmap names, which loses conjuncts and joined forms."""
        used = {glyph for cluster in self.clusters for glyph in cluster.glyphs}
        return {glyph: _plain(text) for glyph, text in self._encoded.items() if glyph in used}

    def true_map(self) -> Map:
        """Each glyph says the characters that it is made from."""
        texts = self._true
        return {
            g: _plain(texts[g]) for cluster in self.clusters for g in cluster.glyphs if g in texts
        }

    def paired_in_order(self) -> Map:
        """Word's way: a cluster's characters go to its glyphs in turn, though those are reordered.

        A glyph keeps the text that it gets first.
        """
        return dict(reversed([pair for own in self._pairs() for pair in own]))

    def recoded(self, *, tables: bool = True) -> bytes:
        """The same pairing, but sound: a glyph gets a new code for each text that it is given."""
        pairs = [[(glyph, text.strip() or NOTHING) for glyph, text in own] for own in self._pairs()]
        pairs = [
            [(cluster.glyphs[0], " ")] if cluster.text == " " else own
            for cluster, own in zip(self.clusters, pairs, strict=True)
        ]
        codes = {pair: code for code, pair in enumerate(sorted(set().union(*pairs)), 1)}
        each = ([codes[pair] for pair in own] for own in pairs)
        lines = [[cluster._replace(glyphs=next(each)) for cluster in line] for line in self.lines]
        texts = {code: text for (_, text), code in codes.items()}
        return self._file(lines, texts, False, tables, {c: g for (g, _), c in codes.items()})

    def document(self, texts: Map, *, actual_text: bool = False, tables: bool = True) -> bytes:
        """With `actual_text`, each cluster that its glyphs misspell is repaired, as in Chromium."""
        glyphs = {glyph: glyph for cluster in self.clusters for glyph in cluster.glyphs}
        return self._file(self.lines, texts, actual_text, tables, glyphs)

    def _pairs(self) -> Iterator[list[tuple[int, str]]]:
        true = self.true_map()
        for cluster in self.clusters:
            ends = list(accumulate(len(true.get(glyph, " ")) for glyph in cluster.glyphs[:-1]))
            texts = (cluster.text[a:b] or " " for a, b in pairwise([0, *ends, None]))
            yield list(zip(cluster.glyphs, texts, strict=True))

    def _file(
        self,
        lines: list[list[Cluster]],
        texts: Map,
        actual_text: bool,
        tables: bool,
        glyphs: dict[int, int],
    ) -> bytes:
        """`glyphs` gives the glyph that each code draws."""
        document = new_document()

        def add(dictionary: str, stream: bytes | None = None) -> int:
            xref: int = document.get_new_xref()
            document.update_object(xref, f"<<{dictionary}>>")
            if stream is not None:
                document.update_stream(xref, stream, compress=False)
            return xref

        program = add("", _embedded(self.program, frozenset(glyphs.values()), tables))
        table = add("", b"".join(glyphs.get(c, 0).to_bytes(2) for c in range(max(glyphs) + 1)))
        widths = " ".join(
            f"{code} [{1000 * self._font.get_glyph_h_advance(glyph) / self._font.face.upem:.0f}]"
            for code, glyph in glyphs.items()
        )
        font = add(
            "/Type/Font /Subtype/Type0 /BaseFont/Shaped /Encoding/Identity-H /DescendantFonts [<<"
            f"/Type/Font /Subtype/CIDFontType2 /BaseFont/Shaped /CIDToGIDMap {table} 0 R "
            f"/W [{widths}] /CIDSystemInfo <</Registry(Adobe) /Ordering(Identity) /Supplement 0>> "
            f"/FontDescriptor <</FontName/Shaped /Flags 4 /FontFile2 {program} 0 R>> >>]"
        )
        set_to_unicode(document, font, texts)
        page, operators = document[0], []
        for row, line in enumerate(lines):
            top = page.rect.height - MARGIN - LEADING * row
            for cluster in sorted(line, key=lambda each: each.places[0][0]):
                shown = " ".join(
                    f"1 0 0 1 {MARGIN + x:.2f} {top + y:.2f} Tm <{code:04x}> Tj"
                    for code, (x, y) in zip(cluster.glyphs, cluster.places, strict=True)
                )
                repaired = actual_text and cluster.said(texts) != cluster.text
                operators.append(with_actual_text(shown, cluster.text) if repaired else shown)
        document.xref_set_key(page.xref, "Resources", f"<</Font <</S {font} 0 R>>>>")
        page.set_contents(add("", f"BT /S {SIZE} Tf {' '.join(operators)} ET".encode()))
        return bytes(document.tobytes(no_new_id=True))


def _plain(text: str) -> str:
    """Arabic letters for their presentation forms."""
    return "".join(as_letters(c).strip() if c >= "\ufb50" else c for c in text)


def _shaped(font: uharfbuzz.Font, line: str) -> list[Cluster]:
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, line)))
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    scale, pen, placed = SIZE / font.face.upem, 0, []
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        place = (pen + at.x_offset) * scale, at.y_offset * scale
        placed.append((info.cluster, info.codepoint, place))
        pen += at.x_advance
    if buffer.direction == "rtl":
        placed.reverse()
    groups = {start: list(own) for start, own in groupby(placed, lambda each: each[0])}
    return [
        Cluster(line[start:stop], [each[1] for each in own], [each[2] for each in own])
        for (start, own), stop in zip(groups.items(), [*list(groups)[1:], None], strict=True)
    ]


@cache
def _embedded(program: bytes, used: frozenset[int], tables: bool) -> bytes:
    """The font as TrueType. Without `tables`, nothing in it says what its glyphs are."""
    font = TTFont(io.BytesIO(program), lazy=True, recalcBBoxes=False)
    if "CFF " in font:  # MuPDF keeps only the outlines of such a font
        drawn, outlines = font.getGlyphSet(), {}
        for glyph, name in enumerate(font.getGlyphOrder()):
            pen = TTGlyphPen(None)
            if glyph in used:
                drawn[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
            outlines[name] = pen.glyph()
        del font["CFF "]
        font.sfntVersion = "\0\1\0\0"
        builder = FontBuilder(font=font)
        builder.isTTF = True
        builder.setupGlyf(outlines)
        builder.setupMaxp()
        font.recalcBBoxes = True
    for tag in () if tables else {"cmap", "GSUB", "post"} & set(font.keys()):
        del font[tag]
    written = io.BytesIO()
    font.save(written)
    return written.getvalue()
