import random
import textwrap

import pymupdf
import pytest
from support import check, findings

from synthetic_samples.ocr import INVISIBLE, UPSIDE_DOWN, recognised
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


def test_a_turned_layer_fails():
    assert verdict_and_rules(recognised(rotate=270)) == ("fail", {"bad-ocr-layer"})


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
