import importlib

import pytest
from support import findings, sample

import textlayer
from synthetic_samples import FOLDER, generate
from textlayer.rules import all_rules


def report_on(rule, sound, request):
    recipe = importlib.import_module(f"synthetic_samples.recipes.{rule.replace('-', '_')}")
    pdf, options = sample(f"{rule}.sound" if sound else rule), getattr(recipe, "OPTIONS", {})
    if not all_rules()[rule].check_conversion:
        return textlayer.check(pdf, **options)
    if hasattr(recipe, "ANSWER"):
        server = request.getfixturevalue("model_server")
        server.answer = recipe.SOUND_ANSWER if sound else recipe.ANSWER
        options = {"second_opinion": textlayer.SecondOpinion(server.url, "any")}
    outputs = request.getfixturevalue("tmp_path")
    if (text := recipe.SOUND_OUTPUT if sound else recipe.OUTPUT) is not None:
        (outputs / f"{pdf.stem}.md").write_text(text, encoding="utf-8")
    (report,) = textlayer.verify_folders(pdf, outputs, **options)
    return report


@pytest.mark.parametrize("rule", all_rules())
def test_sample_triggers_its_rule(rule, request):
    report = report_on(rule, False, request)
    assert report.error is None
    assert findings(report, rule)


@pytest.mark.parametrize("rule", all_rules())
def test_sound_look_alike_passes(rule, request):
    report = report_on(rule, True, request)
    assert report.verdict == "pass"
    assert not findings(report, rule)


def test_generator_is_deterministic_and_complete():
    generated = dict(generate())
    assert generated == dict(generate())
    assert set(generated) == {path.name for path in FOLDER.glob("*.pdf")}
