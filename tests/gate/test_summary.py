import pickle
import random
from dataclasses import replace

import numpy as np
import pytest
from support import flowed, sample

import textlayer
from textlayer.report.summary import MOST_PRODUCERS, Histogram, Summary


@pytest.mark.parametrize("count", [1, 2, 10, 50_000])
def test_a_spread_is_right_to_three_digits_and_stays_small(count):
    chance = random.Random(count)
    values = [round(chance.lognormvariate(6, 2), 1) for _ in range(count)]
    spread = Histogram()
    for value in values:
        spread.add(value)
    for share in (0, 0.1, 0.5, 0.9, 1):
        exact = np.quantile(values, share, method="inverted_cdf")
        assert spread.quantile(share) == pytest.approx(exact, rel=0.005)
    assert len(pickle.dumps(spread)) < 100_000


def test_endless_producers_take_bounded_room_and_a_common_one_keeps_its_count():
    report, summary = textlayer.check(sample("scanned-text")), Summary()
    for number in range(4 * MOST_PRODUCERS):
        producer = "common" if number % 4 == 0 else f"rare {number}"
        summary.add(replace(report, inventory=replace(report.inventory, producer=producer)))
    assert len(summary.producers) <= MOST_PRODUCERS
    assert summary.producers["common"] == summary.failed_by_producer["common"] == MOST_PRODUCERS


def test_a_batch_ends_in_tables_and_a_small_one_in_two_lines(cli):
    scan, sound = sample("scanned-text"), sample("unmapped-characters.sound")
    small = cli(scan, sound).stdout
    assert "2 files: 1 passed, 1 failed.\nFiles by rule: scanned-text 1.\n" in small
    large = cli("-q", scan, scan, sound, sound, sound, "gone.pdf").stdout
    assert max(map(len, large.splitlines())) <= 80
    assert flowed(large).startswith("6 files: 3 passed, 2 failed, 1 could not be checked.")
    for row in ("scanned-text 2 2", "(none named) 5 2", "Share of pages with text 0 0 1 1 1"):
        assert row in flowed(large)
