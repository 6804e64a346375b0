"""Sound and garbled pages in Indic, South-East Asian and Arabic scripts.

    python -m benchmarks.shaped_scripts FONT... [-v]

Each font sets words from the system's message catalogues, in each script that it covers. A garbled
page counts if at least 15% of its words are wrong. -v lists each miss and each false alarm.
"""

import gettext
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import textlayer
from synthetic_samples.shaped import Map, Shaped
from textlayer.model.scripts import UNSPACED_SCRIPTS, script_of
from textlayer.pdf.font_tables import cmap_texts

LANGUAGES = {
    "ARABIC": "ar",
    "BENGALI": "bn",
    "DEVANAGARI": "hi",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "KANNADA": "kn",
    "KHMER": "km",
    "LAO": "lo",
    "MALAYALAM": "ml",
    "MYANMAR": "my",
    "ORIYA": "or",
    "SINHALA": "si",
    "TAMIL": "ta",
    "TELUGU": "te",
    "THAI": "th",
}
PAGE_CHARACTERS = 1000
GARBLED_SHARE = 0.15  # leaves a margin above the tenth that fails a page
SHAPE_RULES = {"wrong-characters", "wrong-digits", "doubtful-characters"}


@cache
def words_of(script: str) -> list[str]:
    found: list[str] = []
    for path in sorted(Path("/usr/share/locale", LANGUAGES[script]).rglob("*.mo"))[:8]:
        with path.open("rb") as file:
            found += " ".join(vars(gettext.GNUTranslations(file))["_catalog"].values()).split()
    return [word for word in found if set(map(script_of, word)) == {script}]


def wrong_maps(shaped: Shaped, rng: random.Random) -> Iterator[tuple[str, Map]]:
    true = shaped.true_map()
    uses = Counter(
        g for cluster in shaped.clusters for g in cluster.glyphs if true.get(g, " ") != " "
    )
    common = [glyph for glyph, _ in uses.most_common()]
    yield "Paired in the order of drawing", shaped.paired_in_order()
    yield "Only what the cmap names", shaped.encoded()
    first, second = rng.sample(common[:10], 2)
    yield "Two glyphs swapped", true | {first: true[second], second: true[first]}
    yield "One glyph wrong", true | {common[0]: true[common[rng.randrange(1, 10)]]}
    shuffled = map(true.__getitem__, rng.sample(common, len(common)))
    yield "Shuffled", true | dict(zip(common, shuffled, strict=True))


def spoilt_share(shaped: Shaped, texts: Map, script: str) -> float:
    """Of the words, those whose glyphs do not say their letters in any order."""
    spoilt, length = [False], 0
    for cluster in shaped.clusters:
        if cluster.text == " " or length >= UNSPACED_SCRIPTS.get(script, sys.maxsize):
            spoilt.append(False)
            length = 0
        length += len(cluster.glyphs)
        spoilt[-1] |= not cluster.is_said_by(texts)
    return sum(spoilt) / len(spoilt)


def pages(path: Path) -> Iterator[tuple[str, str, bool, bytes]]:
    """Each page's script and kind, whether it is sound, and the file."""
    program, rng = path.read_bytes(), random.Random(path.name)
    covered = set(cmap_texts(program).values())
    for script in sorted(LANGUAGES.keys() & set(map(script_of, covered))):
        words = [word for word in words_of(script) if covered.issuperset(word)]
        if 2 * len(words) < len(words_of(script)):
            continue
        text = " ".join(rng.choices(words, k=PAGE_CHARACTERS))[:PAGE_CHARACTERS].rpartition(" ")[0]
        shaped = Shaped(program, text)
        for tables in (True, False):
            ending = "" if tables else ", no cmap"
            for texts in (shaped.encoded(), shaped.true_map()):  # as Chromium, and as LibreOffice
                sound = shaped.document(texts, actual_text=True, tables=tables)
                yield script, f"Sound, with ActualText{ending}", True, sound
            yield script, f"Sound, a code for each use{ending}", True, shaped.recoded(tables=tables)
            for kind, texts in wrong_maps(shaped, rng):
                if spoilt_share(shaped, texts, script) >= GARBLED_SHARE:
                    yield script, kind + ending, False, shaped.document(texts, tables=tables)


def measure(paths: list[Path], verbose: bool) -> None:
    results: dict[str, list[tuple[bool, bool, bool, float]]] = defaultdict(list)
    for path in paths:
        for script, kind, sound, content in pages(path):
            (page,) = textlayer.check(content, settings=textlayer.Settings(jobs=1)).pages
            found = [f for f in page.findings if f.severity != "info"]
            by_shape = [f for f in found if f.rule in SHAPE_RULES]
            failed = any(f.severity == "error" for f in by_shape)
            results[kind].append(
                (page.verdict == "fail", failed, bool(by_shape), page.verified_share)
            )
            if verbose and ((page.verdict == "fail") == sound or (sound and by_shape)):
                wrong = [(g.says, g.shows, g.count) for f in by_shape for g in f.wrong_glyphs]
                print(path.name, script, kind, page.verdict, [f.rule for f in found], wrong[:6])
    print(
        "| Page | Pages | Failed | Failed by shape | Flagged by shape | Verified |\n|-|-|-|-|-|-|"
    )
    for kind, rows in sorted(results.items()):
        means = " | ".join(f"{sum(column) / len(rows):.0%}" for column in zip(*rows, strict=True))
        print(f"| {kind} | {len(rows)} | {means} |")


if __name__ == "__main__":
    measure([Path(name) for name in sys.argv[1:] if name != "-v"], "-v" in sys.argv)
