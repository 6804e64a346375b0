import hashlib
import json
from dataclasses import replace

import pytest
from support import findings, flowed, render, sample

import textlayer
from textlayer import Finding, PageReport, Report, Severity, State, Verdict, load_settings
from textlayer.decide.advice import advise
from textlayer.decide.report import decide
from textlayer.decide.superseding import INCIDENTAL, SUPERSEDES
from textlayer.report.json_output import compact
from textlayer.rules import all_rules

GARBLED = sample("unmapped-characters")  # the second of its three pages fails
RULE = "unmapped-characters"


def check(source, **policy):
    return textlayer.check(source, settings=load_settings(isolated=True, **policy))


def headline(report):
    return str(advise(report).headline)


def waiver(path=GARBLED, **changes):
    digest = hashlib.sha256(path.read_bytes()).hexdigest().upper()
    return {"sha256": digest, "rule": RULE, "reason": "Only a cover.", **changes}


def report_with(*found):
    return Report("a.pdf", pages=(PageReport(1, State.TEXT_PRESENT, findings=found),))


def test_an_ignored_rule_is_counted_and_the_text_is_not_called_trustworthy():
    report = check(sample("scanned-text"), ignore="scanned-text")
    assert (report.verdict, report.policy.ignored) == ("pass", 1)
    assert headline(report) == "Accepted by your settings, with 1 finding ignored."


def test_ignoring_a_rule_brings_back_the_finding_that_it_superseded():
    vague = Finding(RULE, Severity.ERROR, "Vague.", sample="secret")
    report = report_with(Finding("mojibake", Severity.ERROR, "Exact."), vague)
    decided = decide(report, load_settings(isolated=True))
    assert [finding.rule for finding in decided.pages[0].findings] == ["mojibake"]
    assert "secret" not in compact(decided)
    for policy in ({"ignore": "mojibake"}, {"severity": {"mojibake": "warning"}}):
        changed = decide(report, load_settings(isolated=True, **policy))
        assert (changed.verdict, changed.pages[0].findings[0]) == ("fail", vague)


def test_ignoring_a_rule_does_not_blind_one_that_builds_on_it():
    report = check(sample("mostly-blank"), ignore="blank-page")
    assert report.verdict == "fail"
    assert not findings(report, "blank-page")


def test_a_new_severity_moves_the_verdicts_of_page_font_and_file():
    report = check(GARBLED, select=RULE, severity={RULE: "warning"})
    assert (report.verdict, report.pages[1].verdict) == ("warn", "warn")
    assert report.pages[1].action == "review"
    assert {font.verdict for font in report.fonts} == {"pass", "warn"}
    assert check(sample("low-density"), severity={"low-density": "error"}).verdict == "fail"


def test_a_note_that_no_fault_was_found_is_not_raised_to_a_fault():
    report = report_with(Finding(RULE, Severity.INFO, "Only a bullet."))
    settings = load_settings(isolated=True, severity={RULE: "error"})
    assert decide(report, settings).verdict == "pass"


@pytest.mark.parametrize(
    ("pattern", "verdict"),
    [("unmapped-*.pdf", "pass"), ("other.pdf", "fail"), ("!other.pdf", "pass"), ("!un*", "fail")],
)
def test_per_file_ignores(pattern, verdict):
    assert check(GARBLED, per_file_ignores={pattern: "ALL"}).verdict == verdict


@pytest.mark.parametrize(
    ("policy", "verdict"),
    [
        ({"tolerated_share": 0.33}, "fail"),
        ({"tolerated_share": 1 / 3}, "warn"),
        ({"fail_on": "never"}, "warn"),
        ({"select": RULE, "severity": {RULE: "warning"}, "fail_on": "warning"}, "fail"),
    ],
)
def test_the_gate_decides_the_file_and_says_so(policy, verdict):
    report = check(GARBLED, **policy)
    assert report.verdict == verdict
    assert report.pages[1].verdict != "pass"
    assert ("Your settings" in headline(report)) == (policy != {"tolerated_share": 0.33})


def test_a_tolerated_share_of_pages_does_not_excuse_the_whole_file():
    assert check(sample("mostly-blank"), tolerated_share=1).verdict == "fail"


def test_a_waiver_holds_for_its_rule_its_pages_and_its_bytes_alone():
    waived = check(GARBLED, select=RULE, waivers=[waiver(pages="2")])
    assert waived.verdict == "pass"
    assert [(w.rule, w.page, w.reason) for w in waived.policy.waived] == [
        (RULE, 2, "Only a cover.")
    ]
    assert check(GARBLED.read_bytes(), select=RULE, waivers=[waiver()]).verdict == "pass"
    assert check(GARBLED.read_bytes() + b"\n", waivers=[waiver()]).verdict == "fail"
    assert check(GARBLED, waivers=[waiver(pages=[1, 3])]).verdict == "fail"
    assert check(GARBLED, waivers=[waiver(rule="scanned-text")]).verdict == "fail"


def test_no_policy_lets_an_unchecked_file_or_page_pass():
    lax = {"per_file_ignores": {"*": "ALL"}, "fail_on": "never", "tolerated_share": 1}
    assert check(b"<html>", **lax).verdict == "error"
    page = PageReport(1, State.EMPTY, Verdict.ERROR, textlayer.Action.REVIEW, error="it hung")
    report = Report("a.pdf", Verdict.ERROR, "page 1: it hung", pages=(page,))
    assert decide(report, load_settings(isolated=True, **lax)).verdict == "error"


def test_a_portfolio_fails_with_its_members_whatever_they_are_called():
    member = replace(report_with(Finding(RULE, Severity.ERROR, "Bad.")), path="a.pdf!x/old/b.pdf")
    portfolio = replace(report_with(), members=(member,))
    for pattern, verdict in [("old/", "fail"), ("a.pdf", "pass")]:
        settings = load_settings(isolated=True, per_file_ignores={pattern: RULE})
        assert decide(portfolio, settings).verdict == verdict


def test_the_command_and_the_api_agree_and_name_what_was_set_aside(cli, save, monkeypatch):
    monkeypatch.chdir(cli.folder)
    for name in ("in/a.pdf", "in/drafts/b.pdf", "in/drafts/c.pdf"):
        save(name, GARBLED.read_bytes())
    entry = "\n".join(f'{key} = "{value}"' for key, value in waiver().items())
    save("textlayer.toml", f'select = "{RULE}"\nexclude = "drafts"\n[[waivers]]\n{entry}'.encode())
    reports, code = cli.reports("in", "--threshold", "min-mean-characters=7")
    settings = load_settings(thresholds={"min_mean_characters": 7})
    assert reports == [
        json.loads(compact(r)) for r in textlayer.check_many(["in"], settings=settings)
    ]
    assert (code, len(reports), reports[0]["density"]["floor"]) == (0, 1, 7)
    assert (
        "2 files skipped (excluded, or a link to a folder). 1 finding waived. "
        "Config: textlayer.toml" in flowed(cli("in").stdout)
    )


def test_ignoring_the_diagnosis_does_not_let_the_garbled_page_through():
    assert not findings(check(sample("legacy-font")), "wrong-characters")
    report = check(sample("legacy-font"), ignore="legacy-font")
    assert report.verdict == "fail"
    assert findings(report, "wrong-characters")


@pytest.mark.parametrize("how", ["waived", "ignored"])
def test_an_accepted_fault_keeps_its_description_and_action_but_gets_no_ocr(how):
    rules = {finding.rule for finding in check(GARBLED).pages[1].findings}
    waivers = [waiver(rule=rule) for rule in rules]
    report = check(GARBLED, **({"waivers": waivers} if how == "waived" else {"ignore": [*rules]}))
    page = report.pages[1]
    assert (report.verdict, page.verdict, page.action) == ("pass", "pass", "ocr")
    assert (page.accepted[0].rule, report.ocr_command) == (RULE, None)
    shown = render("text", [report])
    assert f"{RULE} ocr, accepted" in flowed(shown)
    assert page.accepted[0].message in flowed(shown)


def test_pages_of_a_file_that_a_setting_fails_are_not_left_to_extract():
    report = check(sample("extractor-dependent"), severity={"extractor-dependent": "error"})
    assert (report.verdict, report.pages[0].action) == ("fail", "review")


def test_a_profile_raises_faults_and_leaves_notes():
    severities = (Severity.INFO, Severity.WARNING)
    raw = (report_with(Finding("hidden-text", severity, "Hidden.")) for severity in severities)
    settings = load_settings(isolated=True, profile="legal")
    assert [decide(report, settings).verdict for report in raw] == ["pass", "fail"]


def test_the_superseding_table_names_only_rules():
    named = {*SUPERSEDES, *INCIDENTAL, *(name for names in SUPERSEDES.values() for name in names)}
    assert named <= all_rules().keys()
    assert not [(a, b) for a in SUPERSEDES for b in SUPERSEDES[a] if a in SUPERSEDES.get(b, ())]


def test_flags_that_ignore_rules_in_the_same_files_add_up(cli, save):
    save("scan.pdf", sample("scanned-text").read_bytes())
    flags = [f"--per-file-ignores=*.pdf={rule}" for rule in ("scanned-text", "low-density")]
    assert cli("scan.pdf", *flags).returncode == 0
