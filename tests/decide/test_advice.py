"""Every format says the same of a file, whatever its faults and the settings."""

import csv
import io
import json
import re
import time
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pymupdf
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from support import check, flowed, render, sample

from textlayer import PageReport, Report, Settings, Severity, State, load_settings
from textlayer.decide.advice import advise
from textlayer.decide.report import decide
from textlayer.model.errors import Cause, ErrorCode
from textlayer.model.page_ranges import format_pages
from textlayer.model.report import error_fields
from textlayer.report.ci.entries import entries
from textlayer.report.formats import RunFacts
from textlayer.report.terminal.check import SCREEN_LINES, print_reports
from textlayer.report.terminal.style import make_console
from textlayer.rules import all_rules

RULES = all_rules()
PAGE_RULES = [name for name, rule in RULES.items() if rule.check_page]
FILE_RULES = [n for n, r in RULES.items() if r.check_document and r.action != "ocr"]
HASH = "0" * 64
TIMEOUT = Cause(ErrorCode.TIMEOUT, "no progress")


def finding(name, severity="error", **details):
    return RULES[name].finding(Severity(severity), f"A case of {name}.", **details)


def raw_report(*pages, own=()):
    """Each page is its findings, or None if it could not be checked."""
    made = tuple(
        PageReport(number, State.EMPTY, **error_fields(TIMEOUT))
        if found is None
        else PageReport(number, State.TEXT_PRESENT, characters=99, findings=tuple(found))
        for number, found in enumerate(pages, 1)
    )
    report = Report("a.pdf", findings=tuple(own), page_count=len(made), pages=made, sha256=HASH)
    return replace(report, **error_fields(TIMEOUT)) if None in pages else report


def decided(*pages):
    return decide(raw_report(*pages), Settings())


def on_screen(reports, terminal=True, settings=None, **options):
    console = make_console(file=(text := io.StringIO()))
    console.width, console._force_terminal = 80, terminal
    run = RunFacts(settings or Settings(), **options)
    for report in reports:
        run.summary.add(report)
    list(print_reports(console, reports, run))
    return text.getvalue()


@st.composite
def cases(draw):
    names = draw(st.lists(st.sampled_from(PAGE_RULES), min_size=1, max_size=6, unique=True))
    own_names = draw(st.lists(st.sampled_from(FILE_RULES), max_size=1))
    severities = st.sampled_from(["error", "error", "warning", "info"])
    findings = st.lists(st.builds(finding, st.sampled_from(names), severities), max_size=3)
    pages = draw(st.lists(findings, min_size=1, max_size=12))
    pages += [None] * (draw(st.integers(0, 7)) == 7)
    own = [finding(name, draw(severities)) for name in own_names]
    chosen = st.sampled_from(names + own_names)
    waivers = [
        {"sha256": HASH, "rule": r, "reason": "Seen."} for r in draw(st.sets(chosen, max_size=1))
    ]
    settings = load_settings(
        isolated=True,
        profile=draw(st.sampled_from(["general", "legal", "certificates"])),
        ignore=draw(st.lists(chosen, max_size=1)),
        severity=draw(st.dictionaries(chosen, severities, max_size=1)),
        waivers=waivers,
        fail_on=draw(st.sampled_from(["error", "error", "warning", "never"])),
        tolerated_share=draw(st.sampled_from([0, 0, 0.5])),
    )
    return raw_report(*pages, own=own), settings


@examples(max_examples=150)
@given(cases())
def test_every_failed_page_has_a_step_and_only_ocr_has_a_command(case):
    raw, settings = case
    report = decide(raw, settings)
    advice = advise(report)
    stepped = {number for step in advice.steps for number in step.pages}
    for page in report.pages:
        if page.verdict != "pass" or page.number in advice.failed_pages:
            assert page.number in stepped
            assert page.action not in ("extract", "skip")
    if report.verdict == "fail":
        assert advice.steps
    assert len({step.words for step in advice.steps}) == len(advice.steps)
    ocr = [step for step in advice.steps if step.kind == "ocr"]
    assert [step.command for step in ocr] == [report.ocr_command] * bool(report.ocr_command)
    if ocr and len(ocr[0].pages) < report.page_count:
        assert f"--pages {format_pages(ocr[0].pages)} " in report.ocr_command.replace('"', "")
    said = [text for s in advice.steps for text in (s.words, *(r.remedy for r in s.technical))]
    assert ocr or not re.search("(?i)run (OCR|text recognition)", " ".join(said))

    # A waiver changes verdicts, and nothing that is true of a page.
    unwaived = decide(raw, replace(settings, policy=replace(settings.policy, waivers=())))
    assert [page.action for page in report.pages] == [page.action for page in unwaived.pages]


@given(cases())
def test_all_formats_agree(case):
    raw, settings = case
    report = decide(raw, settings)
    advice = advise(report)
    out = {
        name: render(name, [report], settings)
        for name in ("text", "jsonl", "html", "csv", "note", "sarif", "junit", "github")
    }
    text, html = flowed(out["text"]), flowed(unescape(re.sub("</?code>", "`", out["html"])))
    data, row = json.loads(out["jsonl"]), next(csv.DictReader(io.StringIO(out["csv"][1:])))
    results = json.loads(out["sarif"])["runs"][0]["results"]

    verdict = data["verdict"]
    assert text.startswith(f"{verdict.upper()} a.pdf: {row['Summary']}")
    assert (row["Verdict"], f'class="banner {verdict}"' in html) == (verdict, True)
    assert row["Summary"].startswith(re.search("<h1>(.*?)</h1>", html)[1])
    junit = ElementTree.fromstring(out["junit"]).attrib
    assert {
        any(result["level"] == "error" for result in results),
        "::error" in out["github"],
        (junit["failures"], junit["errors"]) != ("0", "0"),
    } == {verdict in ("fail", "error")}

    placed = [(p["number"], f) for p in data["pages"] for f in p["findings"]]
    placed += [(None, f) for f in data["findings"]]
    faults = {f["rule"] for _, f in placed if f["severity"] != "info"}
    assert {result["ruleId"] for result in results} - {"not-checked"} == faults
    assert set(re.findall(r'<article class="fault \w+" id="file-1-([\w-]+)"', html)) == faults
    assert set(re.findall(r"(?m)^(?:FAIL|WARN) {2}.{32}(\S+)", out["text"])) == faults
    assert all(RULES[name].in_plain_words in row["Problems"] for name in faults)

    failed = [int(number) for number in re.findall(r'aria-label="Page (\d+): Not usable', html)]
    assert failed == advice.failed_pages or report.page_count == 1
    assert row["Failing pages"].removeprefix("p. ") == format_pages(advice.failed_pages)
    assert {p["number"] for p in data["pages"] if p["verdict"] == "fail"} <= {*advice.failed_pages}
    for number, found in placed:
        if found["severity"] == "error":
            assert RULES[found["rule"]].in_plain_words in out["note"]
            entries = [r["properties"]["pages"] for r in results if r["ruleId"] == found["rule"]]
            assert number is None or any(number in pages for pages in entries)
    for step in advice.steps:
        assert step.words in text
        assert step.words in row["Steps"]
        assert step.words in html
        if step.command:
            assert all(step.command in shown for shown in (text, html, out["sarif"], row["Steps"]))


def test_a_scan_and_a_failed_redaction_each_get_their_step():
    document = pymupdf.open(sample("scanned-text"))
    document.insert_pdf(pymupdf.open(sample("failed-redaction")))
    advice = advise(check(document))
    assert [(step.kind, step.pages) for step in advice.steps] == [("replace", (2,)), ("ocr", (1,))]
    assert "ask for a new copy of page 2, and run OCR on page 1" in str(advice.headline)


@pytest.mark.parametrize("format", ["text", "html", "github"])
def test_text_that_can_be_decoded_is_not_sent_to_ocr(format):
    shown = render(format, [check(sample("mojibake").read_bytes())])
    assert not re.search(r"(?i)run (OCR|text recognition)|ocrmypdf", flowed(shown))


def test_a_note_in_a_ci_log_does_not_ask_for_ocr():
    report = decided([finding("scanned-text", "info")], [finding("ocr-layer", "info")])
    logo, layer = entries(report, RunFacts(Settings(), verbose=True))
    assert logo.message == "A case of scanned-text."
    assert layer.message.endswith(RULES["ocr-layer"].remedy)


def test_a_fault_of_the_extractor_says_to_switch():
    (step,) = advise(decided([finding("reversed-text")])).steps
    assert (step.kind, step.command, step.technical) == ("switch", None, (RULES["reversed-text"],))


def test_the_note_drops_no_failure_and_cuts_no_list():
    others = ["scanned-text", "outlined-text", "wrong-digits", "legacy-font", "mojibake"]
    pages = [[finding(name)] for name in others * 8] + [[finding("failed-redaction")]]
    note = render("note", [decided(*pages)])
    assert f"Page 41: {RULES['failed-redaction'].in_plain_words}" in note
    assert RULES["failed-redaction"].ask_for in note
    assert "Pages 1, 6, 11, 16, 21, 26, 31 and 36:" in note


def test_a_file_that_fails_as_a_whole_shows_no_green_map():
    html = render("html", [check(sample("mostly-blank").read_bytes())])
    assert html.count('class="tile fail"') > 9 * html.count('class="tile pass"')


@pytest.mark.parametrize(("share", "said"), [(0.06, False), (0.25, True)])
def test_the_headline_says_where_much_is_unverified(share, said):
    report = decided([], [finding("unverified-text", "info", share=share)])
    assert report.verdict == "pass"
    assert ("could not be verified on page 2" in str(advise(report).headline)) is said


def test_a_pass_says_that_it_depends_on_the_extractor():
    report = check(sample("extractor-dependent").read_bytes())
    assert report.verdict == "pass"
    assert "depends on the extractor. [extractor-dependent]" in flowed(on_screen([report]))
    assert "For 2 that passed, the result depends" in on_screen([report, report])


def test_a_warning_of_wrong_words_is_not_called_usable():
    report = decided([finding("actual-text-conflict", "warning")])
    for format in ("text", "html", "note"):
        assert not re.search(r"(?i)(is|are) usable|can use", render(format, [report]))


def test_many_faults_on_many_pages_fit_a_screen():
    names = [name for name in PAGE_RULES if RULES[name].action][:12]
    found = [
        finding(name, "warning" if index % 4 else "error", sample="word " * 9, font="Times")
        for index, name in enumerate(names)
    ]
    report = decided(*([one] for one in found * 20))
    shown = on_screen([report])
    assert sum(-(-len(line) // 80) or 1 for line in shown.splitlines()) <= SCREEN_LINES
    assert all(f" {name} " in shown for name in names)
    assert "says" in shown
    assert on_screen([report, report], verbose=True).count("says  ") == 2 * len(names)


def test_a_batch_gives_a_line_for_each_file_at_fault_and_in_a_pipe_for_all():
    reports = [decided([]), decided([finding("scanned-text")]), decided([])]
    verdicts = re.compile(r"(?m)^(PASS|FAIL) a\.pdf")
    assert verdicts.findall(on_screen(reports)) == ["FAIL"]
    assert verdicts.findall(on_screen(reports, terminal=False)) == ["PASS", "FAIL", "PASS"]
    assert verdicts.findall(on_screen(reports[:1])) == ["PASS"]
    assert "Next step" not in on_screen(reports)
    assert "Next step" in on_screen(reports, verbose=True)


@pytest.mark.parametrize("copies", [1, 2])
def test_the_translation_report_leads_with_its_total(copies):
    settings = Settings(profile="translation")
    report = check(sample("unmapped-characters").read_bytes(), settings=settings)
    shown = on_screen([report] * copies, settings=settings)
    assert shown.startswith(f"Total: about {copies * report.preflight.volume.shown_words} words")
    assert shown.count(f"FAIL {report.path}: ") == copies


def test_the_fault_in_a_sample_is_marked():
    report = decided([finding("wrong-digits", sample="pay 718 now", marks=((4, 5),))])
    assert '"pay [7]18 now"' in on_screen([report])
    assert "pay <mark>7</mark>18 now" in render("html", [report])


def test_time_grows_in_step_with_a_merged_file_that_has_a_font_for_each_page():
    settings = Settings(profile="translation")
    one = check(sample("wrong-characters").read_bytes(), pages=1, settings=settings)

    def seconds(count):
        numbers = range(1, count + 1)
        raw = replace(
            one,
            pages=tuple(replace(one.pages[0], number=n) for n in numbers),
            fonts=tuple(replace(one.fonts[0], id=str(n), pages=(n,)) for n in numbers),
            findings=tuple(finding("missing-tounicode", "info", font_id=str(n)) for n in numbers),
        )
        began = time.process_time()
        assert advise(decide(raw, settings)).failed_pages == list(numbers)
        return time.process_time() - began

    assert seconds(2000) < 30 * seconds(200)  # it would be 100 times if quadratic
