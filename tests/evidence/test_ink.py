"""The parts of the line finder that can be held against a plain implementation."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from textlayer.evidence.ink.blobs import MIN_BLOB_PIXELS, find_blobs
from textlayer.evidence.ink.lines import Lines, find_lines
from textlayer.evidence.ink.mask import ink_mask
from textlayer.evidence.ink.picture_kind import kind_scores
from textlayer.model.page import Raster

SHAPES = array_shapes(min_dims=2, max_dims=2, max_side=40)


def flood_filled(mask):
    """Each patch's area and box."""
    unseen, patches = set(map(tuple, np.argwhere(mask).tolist())), []
    while unseen:
        patch = [unseen.pop()]
        for y, x in patch:
            near = {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)} & unseen
            unseen -= near
            patch += near
        ys, xs = zip(*patch, strict=True)
        patches.append((len(patch), min(xs), min(ys), max(xs) + 1, max(ys) + 1))
    return sorted(patch for patch in patches if patch[0] >= MIN_BLOB_PIXELS)


@given(SHAPES, st.floats(0, 1), st.integers(0, 999))
def test_blobs_are_those_of_a_flood_fill(shape, density, seed):
    mask = np.random.default_rng(seed).random(shape) < density
    blobs = find_blobs(mask)
    found = zip(blobs.area.tolist(), *blobs.boxes(0).tolist(), strict=True)
    assert sorted(found) == flood_filled(mask)


@given(st.integers(0, 255), st.integers(0, 255))
def test_strokes_are_ink_on_any_paper_that_they_stand_out_from(paper, ink):
    strokes = np.zeros((50, 70), bool)
    strokes[15:30, 10:60:7] = True
    mask = ink_mask(np.where(strokes, ink, paper).astype(np.uint8))
    assert np.array_equal(mask, strokes & (abs(paper - ink) >= 36))


@given(arrays(np.uint8, SHAPES))
def test_any_picture_gives_finite_lines(grey):
    lines = find_lines(grey)
    assert np.isfinite(lines.boxes).all()
    assert (lines.words > 0).all()


@given(arrays(np.uint8, SHAPES), st.floats(0, np.pi), st.floats(0.1, 4))
def test_any_picture_with_a_line_in_it_has_a_kind(grey, angle, scale):
    height, width = np.array(grey.shape) / scale
    box = np.array([[0, 0, width, height]], np.float32)
    line = Lines(box, *np.array([[angle], [width], [height], [5], [1]], np.float32))
    assert np.isfinite(kind_scores(Raster(grey, 0, 0, scale), line)).all()
