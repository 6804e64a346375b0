"""Ways to damage a PDF. Each takes its bytes and a source of chance, and gives new bytes."""

import re
import zlib
from collections.abc import Callable
from functools import cache, wraps
from random import Random

import pymupdf

from synthetic_samples.costly import add_stream

Damage = Callable[[bytes, Random], bytes]

ODD_NUMBERS = [b"0", b"-1", b".00000001", b"65536", b"-2147483648", b"9" * 12, b"9" * 40]
ODD_VALUES = ["null", "0", "-1", "1e9", "[]", "[0 0 0 0]", "<<>>", "/X", "(\\377\\0)", "true"]
ODD_CMAP_LINES = [
    "1 beginbfrange <0000> <FFFF> <D800> endbfrange",
    "1 beginbfrange <00000000> <FFFFFFFF> <0041> endbfrange",
    "1 beginbfrange <FFFF> <0000> [<0041>] endbfrange",
    "1 beginbfrange <0000> <00FF> <DBFFDFFF> endbfrange",
    "1 beginbfchar <0046> <> endbfchar",
    f"1 beginbfchar <0046> <{'0041' * 500}> endbfchar",
    "99999999 beginbfchar",
    "1 begincodespacerange <00> <FFFFFFFFFF> endcodespacerange",
    "/Identity-V usecmap",
    "/WMode 1 def",
]
_NUMBER = re.compile(rb"(?<![\w/<])-?\d*\.?\d+(?![\w>])")


def truncate(content: bytes, chance: Random) -> bytes:
    # With an end mark, the file gets past the first check and into MuPDF's repair.
    return content[: chance.randrange(len(content) + 1)] + chance.choice([b"", b"\n%%EOF\n"])


def flip_bytes(content: bytes, chance: Random) -> bytes:
    damaged = bytearray(content)
    for _ in range(chance.choice([1, 5, 50, 500]) if content else 0):
        damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
    return bytes(damaged)


def _odd_numbers(content: bytes, chance: Random) -> bytes:
    share = chance.choice([0.01, 0.1, 0.5])
    return _NUMBER.sub(
        lambda match: chance.choice(ODD_NUMBERS) if chance.random() < share else match[0], content
    )


def _inside(edit: Callable[[pymupdf.Document, Random], None]) -> Damage:
    """Damage under the compression, in a file whose structure stays whole."""

    @wraps(edit)
    def damage(content: bytes, chance: Random) -> bytes:
        with pymupdf.open(stream=content) as document:
            edit(document, chance)
            return document.tobytes(no_new_id=True)

    return damage


@_inside
def break_fonts(document: pymupdf.Document, chance: Random) -> None:
    for xref in _streams_under(document, "FontFile[23]?"):
        harm = chance.choice([truncate, flip_bytes])
        document.update_stream(xref, harm(document.xref_stream(xref), chance))


@_inside
def break_cmaps(document: pymupdf.Document, chance: Random) -> None:
    for xref in _streams_under(document, "ToUnicode"):
        odd = f"{chance.choice(ODD_CMAP_LINES)}\nendcmap".encode()
        cmap = document.xref_stream(xref).replace(b"endcmap", odd)
        if chance.random() < 0.5:
            cmap = chance.choice([truncate, flip_bytes, _odd_numbers])(cmap, chance)
        document.update_stream(xref, cmap)


@_inside
def break_drawing(document: pymupdf.Document, chance: Random) -> None:
    for xref in (xref for page in document for xref in page.get_contents()):
        harm = chance.choice([flip_bytes, _odd_numbers, _odd_numbers])
        document.update_stream(xref, harm(document.xref_stream(xref), chance))


@_inside
def break_objects(document: pymupdf.Document, chance: Random) -> None:
    """Gives entries the wrong type, a wild number, or a reference that may close a loop."""
    count = document.xref_length()
    entries = [(xref, key) for xref in range(1, count) for key in document.xref_get_keys(xref)]
    for xref, key in chance.sample(entries, min(len(entries), chance.choice([1, 2, 5]))):
        kind, value = document.xref_get_key(xref, key)
        values = [chance.choice(ODD_VALUES), f"{chance.randrange(1, count)} 0 R"]
        if kind in ("int", "float", "array") and " R" not in value:
            values += [_odd_numbers(value.encode(), chance).decode()] * 2
        if key.isalnum() and key not in ("Length", "Root"):
            document.xref_set_key(xref, key, chance.choice(values))


@_inside
def nest_deeply(document: pymupdf.Document, chance: Random) -> None:
    depth = chance.choice([30, 300, 3_000])
    page = document[0]
    page.clean_contents()
    drawing = page.read_contents()
    if chance.random() < 0.5:
        openings = [b"q ", b"q 0 0 999 999 re W n ", b"/Span<</ActualText(a)>>BDC ", b"[", b"<</A "]
        drawing = chance.choice(openings) * depth * 10 + drawing
    else:
        resources = document.xref_get_key(page.xref, "Resources")[1]
        group = chance.choice(["", "/Group<</S/Transparency>>"])
        for _ in range(depth):
            form = f"<</Subtype/Form/BBox[0 0 999 999]{group}/Resources {resources}>>"
            resources = f"<</XObject<</X {add_stream(document, drawing, form)} 0 R>>>>"
            drawing = b"/X Do"
        document.xref_set_key(page.xref, "Resources", resources)
    document.xref_set_key(page.xref, "Contents", f"{add_stream(document, drawing)} 0 R")


@_inside
def plant_bomb(document: pymupdf.Document, chance: Random) -> None:
    """Replaces a stream with a few kilobytes that inflate to as much as a gigabyte."""
    streams = [xref for xref in range(1, document.xref_length()) if document.xref_is_stream(xref)]
    if streams:
        xref = chance.choice(streams)
        megabytes = chance.choices([1, 30, 1024], weights=[20, 4, 1])[0]
        document.update_stream(xref, _bomb(megabytes), compress=False)
        document.xref_set_key(xref, "Filter", "[/FlateDecode/FlateDecode]")
        if document.xref_get_key(xref, "Subtype")[1] == "/Image":
            for side in ("Width", "Height"):
                document.xref_set_key(xref, side, str(int((megabytes << 20) ** 0.5)))


@cache
def _bomb(megabytes: int) -> bytes:
    packer = zlib.compressobj()
    # After a full flush each megabyte packs to the same bytes, so it need be packed only once.
    first, other = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return zlib.compress(first + other * (megabytes - 1))


def _streams_under(document: pymupdf.Document, key: str) -> list[int]:
    objects = "".join(document.xref_object(xref) for xref in range(1, document.xref_length()))
    found = map(int, re.findall(rf"/{key} (\d+) 0 R", objects))
    return [xref for xref in found if document.xref_is_stream(xref)]


DAMAGES: list[Damage] = [
    truncate,
    flip_bytes,
    break_fonts,
    break_cmaps,
    break_drawing,
    break_objects,
    nest_deeply,
    plant_bomb,
]
