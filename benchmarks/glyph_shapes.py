"""Sound and falsified pages in typefaces that the shape networks never saw.

    python -m benchmarks.glyph_shapes FONTS [-v]

FONTS is the folder that tools/training/shapes/rebuild.sh unpacks. A fault counts as caught when a
rule that reads shapes warns or fails; -v lists each miss and each false alarm.
"""

import random
import sys
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pymupdf

import textlayer
from synthetic_samples.font_maps import set_to_unicode
from synthetic_samples.typeset import PROSE
from textlayer.pdf.glyph_raster import draw_glyphs

PACKAGES = Path(__file__).parents[1] / "tools/training/shapes/fonts.toml"
RULES = {"wrong-characters", "wrong-digits", "doubtful-characters"}
FACES_PER_PACKAGE = 4
ONE_WORKER = textlayer.Settings(jobs=1)
TEXTS = {
    "English": PROSE + " Pier 7 (Zone B) logged 3,408 Visitors; JUNE was 18% quieter & wetter.",
    "Polish, Czech": "Sześćdziesiąt łodzi czeka już w porcie, a każdą z nich właściciel może "
    "wynająć. Přívoz odjíždí každé ráno, děti a řidiči čekají u žluté brány na nábřeží.",
    "Russian": "Паром отходит в семь часов утра, а билеты продают в жёлтой будке у причала. Зимой "
    "переправа занимает больше времени, и вещи лучше сдать в багаж. Это цена в один конец.",
    "Greek": "Το πλοίο φεύγει στις επτά το πρωί και τα εισιτήρια πωλούνται δίπλα στην προβλήτα. "
    "Τον χειμώνα το ταξίδι διαρκεί περισσότερο, καθώς η ομίχλη σκεπάζει τη θάλασσα.",
    "Japanese": "港の事務所は平日の朝七時に開き、最初の船は十五分後に出発します。自転車を持つ乗客は"
    "黄色い門の前に並んでください。冬は霧のため時間が長くかかることがあります。",
    "Korean": "항구 사무소는 평일 아침 일곱 시에 문을 열고 첫 배는 십오 분 뒤에 떠납니다. 자전거를 "
    "가진 승객은 노란 문 앞에 줄을 서야 합니다.",
    "Thai": "สำนักงานท่าเรือเปิดเวลาเจ็ดโมงเช้า และเรือลำแรกออกหลังจากนั้นสิบห้านาที ผู้โดยสารควรรอที่ประตู",
    "Hindi": "बंदरगाह का दफ़्तर सुबह सात बजे खुलता है और पहली नाव थोड़ी देर बाद चलती है। यात्री पीले फाटक पर",
    "Arabic": "يفتح مكتب الميناء في السابعة صباحا وتغادر أول عبارة بعد ربع ساعة من الرصيف",
}


def faults(text: str, rng: random.Random) -> Iterator[tuple[str, dict[str, str]]]:
    """Each kind of fault that suits the text, as what its wrong characters say."""
    letters = [c for c, _ in Counter(filter(str.isalpha, text)).most_common()]
    yield "letters shifted", {c: chr(ord(c) + 1) for c in letters}
    yield "letters shuffled", dict(zip(letters, rng.sample(letters, len(letters)), strict=True))
    first, second = rng.sample(letters[:12], 2)
    yield "two letters swapped", {first: second, second: first}
    if not text.isascii():
        yield "says Latin", {c: rng.choice("abcdefghkmnpqrstuvwxyz") for c in letters}
    if digits := sorted(set(filter(str.isdecimal, text))):
        yield "says Han", {c: chr(0x4E00 + 37 * ord(c)) for c in letters}
        yield "digits rotated", {d: str((int(d) + 3) % 10) for d in digits}
        digit = rng.choice(digits)
        yield "one digit wrong", {digit: rng.choice([d for d in digits if d != digit])}
        yield "one letter wrong", {first: second}
    accented = [c for c in letters if c < "\u0250" and not c.isascii()]
    if accented:
        yield "accents dropped", {c: unicodedata.normalize("NFD", c)[0] for c in accented}
        yield (
            "other code page",
            {c: c.encode("cp1250").decode("cp1252", "ignore") for c in accented},
        )


def typeset(path: Path, text: str) -> tuple[pymupdf.Document, int]:
    document = pymupdf.open()
    page = document.new_page()
    xref = page.insert_font(fontname="F", fontfile=str(path))
    lines = [text[start : start + 44] for start in range(0, len(text), 44)]
    page.insert_text((40, 72), lines, fontname="F", fontsize=10)
    return document, xref


def has_ink(face: pymupdf.Font, character: str) -> bool:
    (bitmap,) = draw_glyphs(face.this, [face.has_glyph(ord(character))])
    return bool(bitmap and any(bitmap.ink))


def faces(fonts: Path, group: str) -> Iterator[Path]:
    for package in tomllib.loads(PACKAGES.read_text())[group]:
        files = sorted(p for p in (fonts / package).rglob("*.[ot]t[fc]") if not p.is_symlink())
        yield from random.Random(0).sample(files, min(len(files), FACES_PER_PACKAGE))


def measure(fonts: Path, group: str, verbose: bool) -> None:
    pages, flagged, failed = Counter[str](), Counter[str](), Counter[str]()
    for path in faces(fonts, group):
        face = pymupdf.Font(fontfile=str(path))
        for language, text in TEXTS.items():
            glyphs = {c: face.has_glyph(ord(c)) for c in text}
            # Some faces list characters for which they have only blanks.
            if not all(glyphs.values()) or not all(has_ink(face, c) for c in glyphs if c != " "):
                continue
            document, xref = typeset(path, text)
            for kind, says in [("sound", {}), *faults(text, random.Random(path.name + language))]:
                set_to_unicode(document, xref, {g: says.get(c) or c for c, g in glyphs.items()})
                (page,) = textlayer.check(document.tobytes(), settings=ONE_WORKER).pages
                found = [f for f in page.findings if f.rule in RULES and f.severity != "info"]
                pages[kind] += 1
                flagged[kind] += bool(found)
                failed[kind] += any(f.severity == "error" for f in found)
                if verbose and bool(found) == (kind == "sound"):
                    detail = [(f.sample, f.shows) for f in found] or list(says.items())[:2]
                    print(kind, path.name, language, detail)
    print(f"\n{group}\n\n| Page | Pages | Warned or failed | Failed |\n|-|-|-|-|")
    for kind, count in pages.items():
        print(f"| {kind} | {count} | {flagged[kind] / count:.1%} | {failed[kind] / count:.1%} |")


if __name__ == "__main__":
    for name in ("held_out", "display"):
        measure(Path(sys.argv[1]), name, "-v" in sys.argv)
