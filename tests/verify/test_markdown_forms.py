"""What language models rightly write in another form, and the faults that look like it."""

import pytest
from support import findings

import textlayer
from synthetic_samples.stories import book, story
from synthetic_samples.typeset import PROSE, new_document, to_bytes, write

STEPS = ("Open the valve", "Wait for the needle", "Note the reading", "Sign the sheet")
NOTES = "The ferry is old.<sup>1</sup> It was refitted.<sup>2</sup><p>1 See the register.</p>"
POWER = "k = 1.38 × 10<sup>−23</sup> and θ<sub>1</sub> = log 2 at 3 km"
TABLE = "Revenue 12,450.50 13,020.75\nCosts 8,315 9,115\nStaff 214 198"
DESCRIPTION = "A white ferry with two decks lies at a wooden pier, and a dog sits by the gate."


def numbered(form, first=1):
    return "\n".join(form.format(n=n, step=step) for n, step in enumerate(STEPS, first))


def verified(shown, written, prose=PROSE):
    document = new_document()
    html = f"{prose}\n{shown}".replace("\n", "<br>")
    document[0].insert_htmlbox((72, 150, 520, 700), html)
    return textlayer.verify(to_bytes(document), text=f"{prose}\n\n{written}")


@pytest.mark.parametrize(
    ("shown", "written"),
    [
        (numbered("{n}. {step}"), numbered("1. {step}")),
        (numbered("({n}) {step}", 7), numbered("1. {step}")),
        (numbered("{n}. {step}"), f"<ol>{numbered('<li>{step}</li>')}</ol>"),
        (numbered("{step} . . . . . . . .{n}", 7), numbered("{step} {n}", 7)),
        (NOTES, "The ferry is old.[^11] It was refitted.[^12]\n\n[^11]: See the register."),
        (POWER, r"$k=1.38\times10^{-23}$ and $\theta_1 = \log 2$ at $3\,\text{km}$"),
        (POWER, "k = 1.38 × 10⁻²³ and θ₁ = log 2 at 3 km"),
        ("Take ¾ of 1 250 000 crowns", r"Take $\frac{3}{4}$ of $1\,250\,000$ crowns"),
        ("It holds at p = .001 in all trials", "It holds at p = 0.001 in all trials"),
        ("Staff 214", '<TR><TD STYLE="PADDING: 3PX 9PX">Staff</TD><TD>214</TD></TR>'),
        ("", f"[Image: {DESCRIPTION}]\n<img>{DESCRIPTION}</img>"),
        ("", "<|ref|>text<|/ref|><|det|>[[114, 87, 880, 210]]<|/det|><loc_58><loc_44>\n" * 6),
        ("The curve F<sub>p</sub>-256 is used", "The curve Fp256 is used"),
    ],
    ids=range(13),
)
def test_another_form_of_the_same_text_passes(shown, written):
    assert verified(shown, written).verdict == "pass"


@pytest.mark.parametrize(
    ("shown", "written"),
    [
        (numbered("{n}. {step}"), numbered("{n}. {step}").replace("3.", "8.")),
        (numbered("4.{n} {step}"), numbered("5.{n} {step}")),
        (POWER, "k = 1.38 × 10²³ and θ₁ = log 2 at 3 km"),
        (POWER, r"$k=1.38\times10^{-28}$ and $\theta_1 = \log 2$ at 3 km"),
        (TABLE, "[Table omitted]"),
    ],
    ids=range(5),
)
def test_changed_or_omitted_figures_fail(shown, written):
    (finding,) = findings(verified(shown, written), "changed-numbers")
    assert finding.severity == "error"


def test_a_list_that_starts_again_warns():
    assert verified(numbered("{n}. {step}", 7), numbered("{n}. {step}")).verdict == "warn"


def test_line_numbers_may_be_dropped():
    lines = [story(number, 1) for number in range(1, 13)]
    shown = "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))
    assert verified(shown, " ".join(lines), prose="").verdict == "warn"


def test_an_invented_row_is_reported():
    (finding,) = findings(verified(TABLE, f"{TABLE}\nProfit 4,135.50 3,905.75"), "added-text")
    assert "Profit" in finding.sample


def test_a_page_marker_does_not_hide_a_changed_number():
    document = book(3)
    for number, page in enumerate(document, 1):
        write(page, str(number), top=810)
    write(document[1], "Order 3 shackles for the ferry.", top=400)
    output = f"{story(1)}\nPage 2\n{story(2)}\nOrder 1 shackles for the ferry.\nPage 3\n{story(3)}"
    assert textlayer.verify(to_bytes(document), text=output).verdict == "fail"


def test_a_few_split_words_on_a_short_page_only_warn():
    shown = "Steuerbasisbetrag Umsatzsteueraufschlüsselung Bruttosumme\n" + story(1, 2)
    split = shown.replace("steuera", "steuer a").replace("rbasis", "r basis").replace("Br", "Br ")
    assert verified(shown, split, prose="").verdict == "warn"
    assert verified(shown, shown.replace(" ", ""), prose="").verdict == "fail"
