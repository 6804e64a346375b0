import importlib

import pytest
from support import findings, sample

import textlayer
from synthetic_samples import FOLDER, generate
from textlayer.rules import all_rules


def options(rule):
    """What a recipe asks to be checked with, for a rule that needs an option."""
    recipe = importlib.import_module(f"synthetic_samples.recipes.{rule.replace('-', '_')}")
    return getattr(recipe, "OPTIONS", {})


@pytest.mark.parametrize("rule", all_rules())
def test_sample_triggers_its_rule(rule):
    report = textlayer.check(sample(rule), **options(rule))
    assert report.error is None
    assert findings(report, rule)


@pytest.mark.parametrize("rule", all_rules())
def test_sound_look_alike_passes(rule):
    report = textlayer.check(sample(f"{rule}.sound"), **options(rule))
    assert report.verdict == "pass"
    assert not findings(report, rule)


def test_generator_is_deterministic_and_complete():
    generated = dict(generate())
    assert generated == dict(generate())
    assert set(generated) == {path.name for path in FOLDER.glob("*.pdf")}
