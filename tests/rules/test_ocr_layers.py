import random
import textwrap

import pymupdf
import pytest
from support import check, findings

from synthetic_samples.ocr import (
    INVISIBLE,
    UPSIDE_DOWN,
    add_layer,
    in_one_block,
    misread,
    recognised,
)
from synthetic_samples.typeset import PROSE, new_document, prose, scan_of, write

RUSSIAN = (
    "Контора в порту открывается в семь утра, а первый паром уходит через четверть часа. "
    "Пассажиры с велосипедами ждут у жёлтых ворот. Зимой переправа занимает сорок пять минут, "
    "хотя в тумане бывает и дольше. Дети до шести лет едут бесплатно, как и собаки на поводке."
)
RUSSIAN_READ_AS_LATIN = (
    "KouTopa B nopTy oTKpbIBaeTcA B ceMb yTpa, a nepBbIii napoM yxoAuT Yepe3 YeTBepTb Yaca. "
    "IIaccaxkupbI c BeJIocuneAaMu xAyT y xKeJITbIX BopoT. 3uMoii nepenpaBa 3aHuMaeT copok nATb "
    "MuHyT, xoTA B TyMaHe 6bIBaeT u AoJIbme. JleTu Ao mecTu JIeT eAyT 6ecnJIaTHo, kak u co6aku."
)
CHINESE = (
    "港口办公室平日七点开门第一班渡轮十五分钟后出发骑自行车的乘客请在黄色大门旁排队冬季航程约四十五分钟"
    * 3
)


def verdict_and_rules(document):
    report = check(document)
    rules = {finding.rule for finding in report.pages[0].findings}
    return report.verdict, rules & {"ocr-layer", "bad-ocr-layer", "hidden-text"}


def under_the_picture(text):
    document = prose(text)
    document[0].insert_image(document[0].rect, pixmap=prose()[0].get_pixmap(dpi=150))
    return document


def shuffled(text):
    tokens = text.split()
    random.Random(1).shuffle(tokens)
    return " ".join(tokens)


HIDINGS = {
    "mode 3": recognised,
    "transparent": lambda text: recognised(text, render_mode=0, fill_opacity=0),
    "white": lambda text: recognised(text, render_mode=0, color=(1, 1, 1), font="helv", size=10),
    "under the picture": under_the_picture,
}


@pytest.mark.parametrize("hiding", HIDINGS)
def test_a_sound_layer_passes_however_it_is_hidden(hiding):
    assert verdict_and_rules(HIDINGS[hiding](PROSE)) == ("pass", {"ocr-layer"})


@pytest.mark.parametrize("hiding", HIDINGS)
def test_a_rubbish_layer_fails_however_it_is_hidden(hiding):
    document = HIDINGS[hiding](UPSIDE_DOWN)
    assert verdict_and_rules(document) == ("fail", {"bad-ocr-layer"})
    assert check(document).pages[0].action == "ocr"


@pytest.mark.parametrize("font", ["helv", "cour", "tibo", "tiit"])
def test_the_typeface_of_the_scan_does_not_matter(font):
    shown = new_document()
    write(shown[0], font=font, width=60)
    document = scan_of(shown, dpi=150)
    write(document[0], font=font, width=60, render_mode=INVISIBLE)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_page_that_is_turned_with_its_layer_passes(rotation):
    document = recognised()
    document[0].set_rotation(rotation)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_light_print_on_a_dark_scan_passes():
    picture = prose()[0].get_pixmap(dpi=150)
    picture.invert_irect()
    document = new_document()
    document[0].insert_image(document[0].rect, pixmap=picture)
    write(document[0], render_mode=INVISIBLE)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_a_layer_over_outlines_passes():
    drawing = pymupdf.open(stream=prose()[0].get_svg_image().encode(), filetype="svg")
    document = pymupdf.open(stream=drawing.convert_to_pdf())
    write(document[0], render_mode=INVISIBLE)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_a_small_picture_with_its_words_behind_it_is_no_hidden_text():
    heading = new_document()
    write(heading[0], "Winter timetable of the harbour ferry", top=40, size=14)
    box = pymupdf.Rect(60, 20, 320, 50)
    document = prose("\n".join([PROSE] * 6))
    document[0].insert_image(box, pixmap=heading[0].get_pixmap(dpi=150, clip=box))
    write(document[0], "Winter timetable of the harbour ferry", top=40, size=14, render_mode=3)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_a_layer_that_places_whole_lines_passes():
    assert verdict_and_rules(recognised(font="helv", size=10.6)) == ("pass", {"ocr-layer"})


def test_russian_passes_in_cyrillic_and_fails_in_latin_look_alikes():
    assert verdict_and_rules(recognised(RUSSIAN, RUSSIAN)) == ("pass", {"ocr-layer"})
    wrong = recognised(RUSSIAN_READ_AS_LATIN, RUSSIAN)
    assert verdict_and_rules(wrong) == ("fail", {"bad-ocr-layer"})


@pytest.mark.parametrize(("layer", "verdict"), [(CHINESE, "pass"), (CHINESE[::-1], "fail")])
def test_chinese(layer, verdict):
    shown = new_document()
    write(shown[0], CHINESE, font="cjk", width=30)
    document = scan_of(shown, dpi=150)
    write(document[0], layer, font="cjk", width=30, render_mode=INVISIBLE)
    assert check(document).verdict == verdict


def test_sound_words_from_another_page_fail():
    assert verdict_and_rules(recognised(shuffled(PROSE))) == ("fail", {"bad-ocr-layer"})


@pytest.mark.parametrize(("text", "verdict"), [(PROSE, "warn"), (shuffled(PROSE), "fail")])
def test_a_turned_layer_warns_if_it_has_the_right_text(text, verdict):
    assert verdict_and_rules(recognised(text, rotate=270)) == (verdict, {"bad-ocr-layer"})


@pytest.mark.parametrize(("right", "down"), [(0, 15), (40, 0), (30, 200), (-20, -7)])
def test_a_shifted_layer_is_caught_and_measured(right, down):
    report = check(recognised(left=72 + right, top=72 + down))
    (finding,) = findings(report, "bad-ocr-layer")
    assert report.verdict == "warn"
    points = int(finding.message.split(" points")[0].split()[-1])
    assert points == pytest.approx(abs(complex(right, down)), abs=3)


def test_a_layer_that_is_a_little_off_passes():
    assert verdict_and_rules(recognised(left=76, top=74)) == ("pass", {"ocr-layer"})


def test_a_doubled_layer_fails():
    document = recognised()
    write(document[0], left=73, top=72.5, render_mode=INVISIBLE)
    report = check(document)
    assert report.verdict == "fail"
    assert "twice" in findings(report, "bad-ocr-layer")[0].message


def test_ocr_of_live_text_is_doubled_and_not_hidden():
    document = prose()
    write(document[0], PROSE.replace("the", "tbe"), left=72.5, render_mode=INVISIBLE)
    assert verdict_and_rules(document) == ("fail", {"bad-ocr-layer"})


@pytest.mark.parametrize("hiding", HIDINGS)
def test_a_partial_layer_fails_for_what_it_leaves_out(hiding):
    report = check(HIDINGS[hiding]("\n".join(textwrap.wrap(PROSE, 80)[:3])))
    assert report.verdict == "fail"
    assert findings(report, "scanned-text")


def test_dot_leaders_do_not_count_against_a_layer():
    contents = "\n".join(f"{word} {'.' * 50} {n}" for n, word in enumerate(PROSE.split()[:20]))
    assert verdict_and_rules(recognised(contents, contents)) == ("pass", {"ocr-layer"})


def test_a_layer_is_not_failed_on_glyphs_that_actual_text_replaces():
    document = recognised(UPSIDE_DOWN)
    xref = document[0].get_contents()[-1]
    span = b"/Span <</ActualText (%s)>> BDC " % PROSE.encode()
    document.update_stream(xref, span + document.xref_stream(xref) + b" EMC")
    assert [f.severity for f in findings(check(document), "bad-ocr-layer")] == ["warning"]


def test_a_few_slips_pass():
    slips = PROSE.replace("the first", "tbe flrst").replace("winter", "wmter")
    assert verdict_and_rules(recognised(slips)) == ("pass", {"ocr-layer"})


def test_a_stamp_on_a_recognised_scan_is_neither_hidden_nor_doubled():
    document = recognised()
    write(document[0], "RECEIVED", top=120, left=150, size=40, color=(1, 0, 0))
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def misspelt(text, share):
    rng = random.Random(2)
    slips = (rng.choice("abcdeghknopqsuvxyz") for _ in text)
    return "".join(
        slip if letter.islower() and rng.random() < share else letter
        for letter, slip in zip(text, slips, strict=True)
    )


def laid_out(words, shown, scale=1):
    """A scan of `shown`, with each of `words` in the box of the word that it stands for."""
    document = scan_of(shown, dpi=150)
    for word, (left, top, right, bottom, *_) in zip(words, shown[0].get_text("words"), strict=True):
        origin, size = pymupdf.Point(left, bottom - (bottom - top) / 5) * scale, 11 * scale
        stretch = scale * (right - left) / pymupdf.get_text_length(word, "tiro", size)
        morph = (origin, pymupdf.Matrix(stretch, 1))
        document[0].insert_text(
            origin, word, fontname="tiro", fontsize=size, render_mode=INVISIBLE, morph=morph
        )
    return document


def test_layer_of_misread_but_well_formed_words_fails():
    text = f"{PROSE} " * 4
    document = laid_out(misspelt(text, 0.5).split(), prose(text))
    assert verdict_and_rules(document) == ("fail", {"bad-ocr-layer"})


def test_layer_that_is_right_for_only_half_the_page_fails():
    text = f"{PROSE} {shuffled(PROSE)}"
    document = laid_out(f"{PROSE} {misspelt(shuffled(PROSE), 1)}".split(), prose(text))
    assert verdict_and_rules(document) == ("fail", {"bad-ocr-layer"})


@pytest.mark.parametrize("scale", [0.24, 0.75, 1.1])
def test_layer_that_is_laid_out_for_another_resolution_warns(scale):
    text = "\n\n".join([PROSE, shuffled(PROSE), PROSE[::-1]])
    report = check(laid_out(text.split(), prose(text), scale))
    (finding,) = findings(report, "bad-ocr-layer")
    assert (report.verdict, "has the right words" in finding.message) == ("warn", True)


def test_sound_layer_on_very_fine_print():
    source = new_document()
    write(source[0], f"{PROSE} " * 3, size=2.4)
    document = scan_of(source, dpi=400)
    write(document[0], f"{PROSE} " * 3, size=2.4, render_mode=INVISIBLE)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_layer_under_a_highlighted_scan_is_not_hidden_text():
    document = under_the_picture(PROSE)
    document[0].draw_rect((60, 55, 500, 110), color=None, fill=(1, 1, 0), fill_opacity=0.3)
    assert verdict_and_rules(document) == ("pass", {"ocr-layer"})


def test_dim_title_on_a_black_band_of_a_scan_is_no_redaction():
    source, title = prose(), "Winter timetable and fares"
    source[0].draw_rect((60, 270, 500, 310), fill=(0, 0, 0))
    write(source[0], title, top=298, size=22, color=(0.22,) * 3)
    document = scan_of(source, dpi=150)
    write(document[0], render_mode=INVISIBLE)
    write(document[0], title, top=298, size=22, render_mode=INVISIBLE)
    assert check(document).verdict == "pass"


@pytest.mark.parametrize(("share", "verdict"), [(0.01, "pass"), (0.12, "fail")])
def test_misread_letters_fail_a_layer_whose_words_still_fit_the_picture(share, verdict):
    text = f"{PROSE} " * 3
    shown = new_document()
    write(shown[0], text, font="cour", width=60)
    document = scan_of(shown, dpi=150)
    write(document[0], misspelt(text, share), font="cour", width=60, render_mode=INVISIBLE)
    report = check(document)
    assert report.verdict == verdict
    assert all("misreads" in finding.message for finding in findings(report, "bad-ocr-layer"))


def test_words_that_really_are_a_letter_apart_are_no_misreading():
    rhymes = " or ".join(f"{start}{end}" for end in ("ight", "ater") for start in "bfhlmnrst")
    text = f"light later light later {rhymes} " + "The light came later. " * 4
    assert verdict_and_rules(recognised(text, text)) == ("pass", {"ocr-layer"})


def typeset(html):
    document = new_document()
    document[0].insert_htmlbox((60, 60, 535, 780), html, css="* {font-size: 12px}")
    return document


def words_of(document):
    return [word[:5] for word in document[0].get_text("words")]


def layered(shown, words, **options):
    document = scan_of(shown, dpi=150)
    add_layer(document[0], words, **options)
    return document.tobytes()


def messages(report):
    return " ".join(finding.message for finding in report.pages[0].findings)


GREEK = (
    "Το γραφείο του λιμανιού ανοίγει στις επτά και το πρώτο πλοίο φεύγει λίγο αργότερα. "
    "Οι επιβάτες με ποδήλατα περιμένουν στην κίτρινη πύλη. Τον χειμώνα το ταξίδι διαρκεί "
    "σαράντα λεπτά, αλλά με ομίχλη το πλοίο αργεί. Τα παιδιά ταξιδεύουν δωρεάν."
)


@pytest.mark.parametrize("text", [PROSE, RUSSIAN, GREEK], ids=["Latin", "Cyrillic", "Greek"])
@pytest.mark.parametrize(("share", "verdict"), [(0, "pass"), (0.2, "fail")])
def test_a_fifth_of_the_letters_wrong_fails_in_any_alphabet(text, share, verdict):
    shown = typeset(f"{text} {shuffled(text)} {text.lower()}")
    report = check(layered(shown, misread(words_of(shown), share, random.Random(0))))
    assert report.verdict == verdict
    assert ("misreads" in messages(report)) == bool(share)
    assert "could not be checked" not in messages(report)


@pytest.mark.parametrize(("share", "verdict"), [(0, "pass"), (0.3, "fail")])
def test_ideographs_that_never_repeat_are_checked_one_by_one(share, verdict):
    shown = new_document()
    text = "".join(random.Random(0).sample([chr(code) for code in range(0x4E00, 0x5800)], 240))
    write(shown[0], text, font="cjk", width=30, size=14, lineheight=1.6)
    words = [(a, d - 16, c, d - 2, line) for a, _, c, d, line in words_of(shown)]
    report = check(layered(shown, misread(words, share, random.Random(0)), space=""))
    assert [f.severity for f in findings(report, "bad-ocr-layer")] == ["error"] * bool(share)
    assert report.verdict == verdict


def test_a_page_with_too_few_repeats_says_what_was_not_checked():
    line = "Quick brown foxes jump over my lazy dog"
    assert "Single letters could not be checked" in messages(check(recognised(line, line)))


def ruled_table(style=""):
    chance, names = random.Random(0), [word for word in RUSSIAN.split() if len(word) > 3]
    cell = f'<td style="border: 1px solid; padding: 0 12px 0 1px; {style}">{{}}</td>'.format
    rows = (
        cell(" ".join(chance.sample(names, 3)))
        + cell(chance.randint(100, 99999))
        + cell(chance.choice(names))
        + cell(chance.randint(100, 999))
        for _ in range(16)
    )
    return typeset(f'<table style="border-collapse: collapse"><tr>{"</tr><tr>".join(rows)}</table>')


@pytest.mark.parametrize("style", ["", "font-style: italic; font-family: sans-serif"])
def test_an_accurate_cyrillic_layer_on_a_ruled_table_passes(style):
    shown = ruled_table(style)
    assert verdict_and_rules(layered(shown, words_of(shown))) == ("pass", {"ocr-layer"})


def test_a_layer_without_the_numbers_of_a_table_fails():
    shown = ruled_table()
    report = check(layered(shown, [word for word in words_of(shown) if not word[4].isdigit()]))
    assert (report.verdict, "leaves out" in messages(report)) == ("fail", True)


def test_a_layer_without_every_other_row_of_a_table_fails():
    shown = ruled_table()
    tops = sorted({round(word[3]) for word in words_of(shown)})[::2]
    assert (
        check(layered(shown, [w for w in words_of(shown) if round(w[3]) in tops])).verdict == "fail"
    )


def test_line_numbers_and_tick_boxes_are_no_cells():
    shown = prose("\n".join(textwrap.wrap(PROSE * 2, 60)))
    words = words_of(shown)
    for nth, bottom in enumerate(sorted({word[3] for word in words})):
        shown[0].insert_text((30, bottom - 3), str(nth + 10), fontsize=11)
        shown[0].draw_rect((420, bottom - 11, 428, bottom - 3))
    assert not findings(check(layered(shown, words)), "bad-ocr-layer")


@pytest.mark.parametrize("size", [2, 9])
@pytest.mark.parametrize(
    ("layer", "verdict"), [(PROSE, "warn"), (PROSE[::-1], "fail")], ids=["right", "wrong"]
)
def test_a_layer_in_one_block_warns_only_if_it_has_the_pictures_words(size, layer, verdict):
    words = in_one_block(words_of(prose(layer)), size, 300)
    report = check(layered(prose(), words))
    assert report.verdict == verdict
    assert ("layout of its own" in messages(report)) == (verdict == "warn")


def test_a_layer_in_one_block_with_half_of_the_words_fails():
    shown = prose(f"{PROSE} {RUSSIAN * 2}")
    assert check(layered(shown, in_one_block(words_of(prose()), 4, 300))).verdict == "fail"


def test_a_layer_whose_words_drift_along_their_lines_passes():
    shown = prose(f"{PROSE} {shuffled(PROSE)}")
    lines = [
        (*line["bbox"], line["spans"][0]["text"])
        for block in shown[0].get_text("dict")["blocks"]
        for line in block["lines"]
    ]
    assert verdict_and_rules(layered(shown, lines)) == ("pass", {"ocr-layer"})


def test_right_words_in_a_strange_face_only_warn():
    shown = new_document()
    write(shown[0], morph=(pymupdf.Point(72, 100), pymupdf.Matrix(1, 0, -0.45, 1, 0, 0)))
    assert check(layered(shown, words_of(prose()))).verdict != "fail"


@pytest.mark.parametrize(
    ("text", "shown", "read"),
    [
        (PROSE, "o", "c"),
        (PROSE, "e", "c"),
        (PROSE, "t", "f"),
        (RUSSIAN, "а", "я"),
        (GREEK, "α", "ο"),
    ],
    ids=["o as c", "e as c", "t as f", "Cyrillic", "Greek"],
)
def test_a_common_letter_that_is_always_misread_alike_fails(text, shown, read):
    page = typeset(f"{text} {shuffled(text)}")
    words = [(*word[:4], word[4].replace(shown, read)) for word in words_of(page)]
    report = check(layered(page, words))
    assert (report.verdict, "misreads" in messages(report)) == ("fail", True)


def test_a_language_that_lacks_common_letters_passes():
    chance = random.Random(0)
    syllables = [start + vowel for start in "hkmnprtw" for vowel in "aeiou"]  # as in Māori
    vocabulary = ["".join(chance.sample(syllables, 3)) for _ in range(30)]
    page = typeset(" ".join(chance.choices(vocabulary, k=150)))
    assert verdict_and_rules(layered(page, words_of(page))) == ("pass", {"ocr-layer"})


def test_ideographs_in_boxes_of_uneven_width_pass():
    """Tesseract gives each ideograph a box that may be far too narrow, and too high."""
    shown, chance = new_document(), random.Random(0)
    write(shown[0], CHINESE, font="cjk", width=30, size=12, lineheight=2)
    widths = 5, 11, 12, 12, 12
    words = [
        (left + 12 * at, bottom - 20, left + 12 * at + chance.choice(widths), bottom + 2, text)
        for left, _, _, bottom, line in words_of(shown)
        for at, text in enumerate(line)
    ]
    assert not findings(check(layered(shown, words, space="")), "bad-ocr-layer")


def test_a_layer_that_has_only_the_latin_words_right_fails():
    text = " ".join(f"{RUSSIAN[at : at + 90]} {PROSE[at : at + 50]}" for at in range(0, 170, 20))
    page, chance = typeset(text), random.Random(0)
    words = [
        (*box, word if word.isascii() else "".join(chance.choices("aehnrtsw", k=len(word))))
        for *box, word in words_of(page)
    ]
    assert check(layered(page, words)).verdict == "fail"


@pytest.mark.parametrize(("word", "verdict"), [("sof", "pass"), ("Ann", "fail"), ("250", "fail")])
def test_a_scrap_that_ocr_made_of_a_black_logo_is_no_redaction(word, verdict):
    shown = prose()
    shown[0].draw_rect((400, 300, 440, 325), fill=0)
    assert check(layered(shown, [*words_of(shown), (410, 307, 426, 317, word)])).verdict == verdict


def test_ideographs_of_level_strokes_alone_are_not_taken_for_misread():
    text = "".join(
        f"{word}ー{CHINESE[nth]}二" for nth, word in enumerate(textwrap.wrap(CHINESE, 3))
    )
    shown = new_document()
    write(shown[0], text, font="cjk", width=30, size=12, lineheight=1.6)
    words = [(a, d - 14, c, d - 2, line) for a, _, c, d, line in words_of(shown)]
    assert not findings(check(layered(shown, words, space="")), "bad-ocr-layer")
