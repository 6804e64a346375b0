from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import sample

from textlayer import Limits, Profile, Settings, Severity, Thresholds, UsageError, load_settings
from textlayer.config.profiles import PRESETS
from textlayer.rules import all_rules

WAIVER = f'[[waivers]]\nsha256 = "{"a" * 64}"\nrule = "scanned-text"\n'


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(text, **overrides):
    Path("textlayer.toml").write_text(text, encoding="utf-8")
    return load_settings(**overrides)


def test_without_a_file_the_settings_are_the_defaults():
    assert load_settings() == Settings()


def test_the_nearest_file_upward_is_used_and_its_globs_start_from_it(save, monkeypatch):
    save("pyproject.toml", b'[tool.textlayer]\nprofile = "legal"\nexclude = ["/a/b/old"]')
    save("a/pyproject.toml", b'[project]\ndependencies = ["textlayer"]')
    monkeypatch.chdir(save("a/b/pyproject.toml", b"not even [ toml").parent)
    settings = load_settings()
    assert (settings.profile, settings.policy.config) == ("legal", "../../pyproject.toml")
    assert settings.policy.excludes("old/x.pdf")
    assert not settings.policy.excludes("new/old/x.pdf")
    save("textlayer.toml", b'profile = "slides"')
    assert load_settings().profile == "slides"
    assert load_settings(isolated=True) == Settings()


def test_a_config_file_beside_an_input_is_never_read(cli, save):
    save("inbox/scan.pdf", sample("scanned-text").read_bytes())
    save("inbox/textlayer.toml", b'fail-on = "never"')
    save("inbox/pyproject.toml", b'[tool.textlayer]\nexclude = ["*"]')
    reports, code = cli.reports("inbox", "inbox/scan.pdf")
    assert code == 1
    assert [(r["verdict"], r["policy"]["config"]) for r in reports] == [("fail", None)] * 2


def test_flags_beat_the_file_which_beats_the_profile():
    text = 'profile = "legal"\nlang = "de"\n[thresholds]\nwrong-share = 0.3\nmissing-share = 0.3'
    settings = load(text, thresholds={"wrong_share": "40%"}, lang="fr")
    expected = Thresholds(min_mean_characters=200, wrong_share=0.4, missing_share=0.3)
    assert settings.thresholds == expected
    assert [language.code for language in settings.lang] == ["fr"]


def test_ignore_adds_to_the_file_and_select_starts_afresh():
    text = 'ignore = ["scanned-text"]'
    assert load(text, ignore="blank-page").policy.ignore == {"scanned-text", "blank-page"}
    assert load(text, select="ALL").policy.ignore == set()
    others = set(all_rules()) - {"scanned-text"}
    assert load(text, select="scanned-text").policy.ignore == others
    assert load('select = ["scanned-text"]\nignore = ["ALL"]').policy.ignore == others


@pytest.mark.parametrize(("table", "kind"), [("thresholds", Thresholds), ("limits", Limits)])
def test_every_threshold_and_limit_can_be_set(table, kind):
    chosen = {field.name: 1_000_000 if field.name == "pixels" else 1 for field in fields(kind)}
    lines = [f"{name.replace('_', '-')} = {value}" for name, value in chosen.items()]
    assert vars(getattr(load("\n".join([f"[{table}]", *lines])), table)) == chosen


def test_profiles_differ_in_their_floors_and_name_real_rules():
    floors = {name: Settings(profile=name).thresholds.min_mean_characters for name in Profile}
    assert floors["slides"] < floors["general"] < floors["technical"] < floors["legal"]
    assert {rule for preset in PRESETS.values() for rule in preset.severities} <= set(all_rules())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('ignor = ["scanned-text"]', "unknown key 'ignor'. Did you mean 'ignore'?"),
        ('ignore = ["scaned-text"]', "ignore: unknown rule 'scaned-text'. Did you mean 'scanned-"),
        ("[thresholds]\nwrong-shar = 0.1", "Did you mean 'wrong-share'?"),
        ("wrong-share = 0.1", "belongs under [thresholds]"),
        ("[thresholds]\nwrong-share = 5", "wrong-share: expected a share from 0 to 1"),
        ("[thresholds]\nmin-mean-characters = nan", "expected a number"),
        ("[thresholds]\nmin-mean-characters = true", "expected a number"),
        ("[limits]\npages = 2.5", "expected a whole number"),
        ("[limits]\npages = 0", "above 0"),
        ('[severity]\nscanned-text = "eror"', "Did you mean 'error'?"),
        ('profile = "slide"', "Did you mean 'slides'?"),
        ('fail-on = "error"\nfail_on = "never"', "fail-on is set twice"),
        ("select = []", "name at least one rule"),
        ('ignore = "ALL"', "no rule to check"),
        ("exclude = [3]", "exclude: expected some text"),
        ('exclude = ["!"]', "exclude: "),
        (WAIVER, "waiver 1: it needs its reason"),
        (WAIVER + 'reason = " "', "reason: expected some text"),
        (WAIVER.replace("a" * 64, "abc"), "64 hexadecimal digits"),
        ("profile = “legal”", "not curly"),
        ("profile = legal", "textlayer.toml is not valid TOML"),
    ],
)
def test_a_slip_is_refused_with_its_place_and_a_hint(text, message):
    with pytest.raises(UsageError) as refusal:
        load(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("key", ["password", "scheduler", "server", "llm_url", "API-KEY"])
def test_a_file_cannot_name_a_secret_or_a_place_to_send_documents(key):
    with pytest.raises(UsageError, match="cannot be set in a config file") as refusal:
        load(f'{key} = "hunter2"')
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_and_type_it_means_the_same(encoding):
    clean = load('fail-on = "warning"\nignore = ["scanned-text", "blank-page"]')
    typed = '\r\n[tool.textlayer]\r\nFail_On = "WARN"\r\nignore = "Scanned_Text, blank-page"\r\n'
    Path("textlayer.toml").write_bytes(typed.encode(encoding))
    assert load_settings() == clean


@pytest.mark.parametrize("pattern", ["scans", "scans/", "./scans/*.pdf", "scans\\*.pdf", "**/a.*"])
def test_patterns_match_however_the_path_is_spelt(pattern, tmp_path):
    excludes = load_settings(exclude=pattern).policy.excludes
    assert all(map(excludes, ["scans/a.pdf", "./x/../scans/a.pdf", str(tmp_path / "scans/a.pdf")]))
    assert not excludes("rescans/b.pdf")


@pytest.mark.parametrize("stored", sorted(Path(__file__).with_name("stored_configs").iterdir()))
def test_the_config_of_each_release_still_opens(stored):
    """Add a file for each release, and never edit one: users' files do not change either."""
    settings = load_settings(stored)
    assert (settings.policy.fail_on, settings.thresholds.wrong_share) == ("warning", 0.02)
    assert settings.policy.waivers[0].covers("scanned-text", 7, Severity.ERROR)


NAMES = """profile lang select ignore severity per-file-ignores exclude fail-on tolerated-share
waivers thresholds limits pages rule reason sha256 scanned-text wrong-share ALL"""
KEYS = st.sampled_from(NAMES.split())
VALUES = st.recursive(
    KEYS | st.text() | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@given(KEYS, VALUES)
def test_any_value_is_read_or_refused_by_name(key, value):
    try:
        assert isinstance(load_settings(isolated=True, **{key: value}), Settings)
    except UsageError as refusal:
        assert key in str(refusal) or "limit" in str(refusal)


def test_the_guide_has_a_working_example_and_names_every_threshold():
    guide = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    assert load(guide.split("```toml")[1].split("```")[0]).limits.page_seconds == 60
    names = [field.name.replace("_", "-") for field in fields(Thresholds)]
    assert [name for name in names if f"| `{name}` |" not in guide] == []
