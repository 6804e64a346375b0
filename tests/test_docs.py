import re
from pathlib import Path

import pytest
from support import flowed

from tools.write_reference import DOCS, PAGES

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"


@pytest.mark.parametrize("name", PAGES)
def test_generated_page_is_up_to_date(name):
    stale = (DOCS / name).read_text(encoding="utf-8") != PAGES[name]()
    assert not stale, "run python tools/write_reference.py"


def test_readme_shows_the_real_report(cli, save):
    path = "synthetic_samples/wrong-characters.pdf"
    save(path, (ROOT / path).read_bytes())
    shown = re.search(r"```text\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert flowed(cli(path).stdout).startswith(flowed(shown))


@pytest.mark.parametrize("page", [README, *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
