"""Suspects that lie far apart on a large sheet are rendered in groups, and none is lost."""

import random

import pymupdf
import pytest
from support import check, findings


@pytest.mark.parametrize("seed", range(4))
def test_one_blacked_out_label_among_many_ringed_ones_fails(seed):
    chance = random.Random(seed)
    spots = [(chance.uniform(x, x + 200), chance.uniform(60, 1500)) for x in range(50, 2200, 300)]
    document = pymupdf.open()
    page = document.new_page(width=2384, height=1684)
    for x, y in spots:
        page.insert_text((x, y), "Boiler room", fontsize=5)
        page.draw_circle((x + 12, y), 20)
    report = check(document)
    assert not findings(report, "failed-redaction") and not findings(report, "hidden-text")

    x, y = chance.choice(spots)
    page.draw_rect((x - 1, y - 5, x + 28, y + 2), color=None, fill=(0, 0, 0))
    assert len(findings(check(document), "failed-redaction")) == 1
