"""A page's text as the viewer gets it: all that copying gives, with the wrong parts marked."""

import base64
import io
import threading

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from support import check, sample

from synthetic_samples.font_maps import write_remapped
from synthetic_samples.typeset import new_document, prose, to_bytes
from textlayer import Settings
from textlayer.inputs.sources import Input
from textlayer.measure.marked_text import _origins
from textlayer.model.errors import UnreadableError
from textlayer.workers.viewing import fetch_view


def view_of(content, number=1, **settings):
    faults = [[f] for f in check(content).pages[0].findings if f.is_fault]
    source = Input("a.pdf", content)
    return fetch_view(source, Settings(**settings), number, faults, threading.Event())


def text_of(view):
    return "\n".join("".join(part.text for part in line.stretches) for line in view.lines)


def marked(view):
    return [part.text for line in view.lines for part in line.stretches if part.faults]


@pytest.mark.parametrize(
    "name",
    ["wrong-characters", "lost-ligatures", "actual-text-conflict", "reversed-text", "hidden-text"],
)
def test_it_is_what_copying_gives_and_the_fault_is_marked(name):
    view = view_of(sample(name).read_bytes())
    assert text_of(view) == pymupdf.open(sample(name))[0].get_text().rstrip()
    assert marked(view)


def test_only_the_wrong_letters_are_marked():
    document = new_document()
    write_remapped(document[0], lambda c: "q" if c == "e" else c)
    view = view_of(to_bytes(document))
    assert set("".join(marked(view))) <= {"q", " "}
    assert "quartqr" in text_of(view)  # so one q is sound, and is not among them
    assert "".join(marked(view)).count("q") == prose()[0].get_text().count("e")


def test_a_sound_page_has_no_marks_and_each_line_has_its_place():
    view = view_of(to_bytes(prose()))
    tops = [line.box[1] for line in view.lines]
    assert (marked(view), len(set(tops)), tops) == ([], len(tops), sorted(tops))


def test_a_page_with_blacked_out_words_is_pictured_but_not_quoted():
    content = sample("failed-redaction").read_bytes()
    view = view_of(content)
    assert (view.lines, view.picture[:10]) == (None, "data:image")
    assert "yellow" in text_of(view_of(content, quote_redacted=True))


def test_words_marked_for_redaction_are_greyed_out_of_the_picture():
    document = prose()
    (box,) = document[0].search_for("bicycles")
    document[0].add_redact_annot(box)
    view = view_of(to_bytes(document))
    picture = Image.open(io.BytesIO(base64.b64decode(view.picture.partition(",")[2])))
    word = picture.crop(tuple((box + (2, 4, -2, -4)) * (picture.width / view.width)))  # noqa: RUF005
    assert all(low > 40 and high < 90 for low, high in word.getextrema())


def test_a_page_that_cannot_be_read_gives_its_cause():
    with pytest.raises(UnreadableError, match="damaged"):
        view_of(to_bytes(prose()), number=9)


@given(st.text("אבג12", min_size=1, max_size=30), st.integers(0, 30))
def test_every_letter_of_a_turned_line_is_traced_to_a_glyph_of_its_own(drawn, cut):
    text = drawn[:cut][::-1] + drawn[cut:][::-1]
    origins = _origins(text, drawn)
    assert sorted(origins) == list(range(len(drawn)))
    assert "".join(drawn[origin] for origin in origins) == text
