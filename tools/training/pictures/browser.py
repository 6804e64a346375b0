"""Applications, tables and passages as Chromium shows them. Each has the same styles and faces,
so that only its controls tell a screenshot from a pasted table.
"""

import io
import random
import re
import shutil
from base64 import b64decode
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from materials import Placed, package
from PIL import Image
from playwright.sync_api import BrowserContext, CDPSession, Page, sync_playwright
from writing import Writer

# Style sheets of npm packages: for training, and kept from it.
FRAMEWORKS = (
    ("bootstrap/dist/css/bootstrap.min.css", "bulma/css/bulma.min.css", "7.css/dist/7.css",
     "semantic-ui-css/semantic.min.css", "materialize-css/dist/css/materialize.min.css",
     "purecss/build/pure-min.css", "spectre.css/dist/spectre.min.css"),
    ("uikit/dist/css/uikit.min.css", "@picocss/pico/css/pico.min.css",
     "foundation-sites/dist/css/foundation.min.css"),
)  # fmt: skip
# Each framework takes its own of these classes.
BUTTON = "btn ui button pure-button uk-button uk-button-default"
PRIMARY = "btn-primary primary is-primary pure-button-primary uk-button-primary"
FIELD = "form-control form-input input uk-input"
TABLE = "ui table pure-table uk-table uk-table-divider"
STRIPED = "striped table-striped is-striped pure-table-striped uk-table-striped"
FACES = ("Open Sans", "Roboto", "Carlito", "Liberation Sans", "Noto Sans", "DejaVu Sans")
PRINT_FACES = (*FACES, "Carlito", "Caladea", "Liberation Serif", "Liberation Serif")
# Some style sheets would fetch fonts.
NO_FETCHING = "default-src data: 'unsafe-inline'"


@cache
def chromium() -> BrowserContext:
    browser = sync_playwright().start().chromium.launch(executable_path=shutil.which("chromium"))
    return browser.new_context(offline=True, viewport={"width": 1300, "height": 900})


@cache
def tab(framework: str) -> tuple[Page, CDPSession]:
    page = chromium().new_page()
    page.set_content(
        f'<!doctype html><meta http-equiv=Content-Security-Policy content="{NO_FETCHING}">'
    )
    if framework:
        sheet = (package("node_modules") / framework).read_text()
        page.add_style_tag(content=re.sub(r"@import url\(.*?\);", "", sheet))
    return page, chromium().new_cdp_session(page)


class Screen:
    """Parts of a page in one language, face and accent."""

    def __init__(self, rng: random.Random, held_out: bool, faces: tuple[str, ...]) -> None:
        self.rng, self.pick = rng, rng.choice
        self.writer = Writer(rng, held_out, self.pick(["en", None]))
        own = self.writer.font(10).getname()[0]
        self.faces = f"'{self.pick([*faces, own])}', '{own}'"
        self.accent, self.rule = self.grey(50, 170), f"1px solid {self.grey(150, 235)}"
        self.ink = self.pick(["#000", self.grey(0, 100)])
        self.framework = self.pick(["", *FRAMEWORKS[held_out]])
        self.compact = self.maybe(0.5, "height:1.9em;padding:0 .4em;font-size:.9em")
        self.with_icons = rng.random() < 0.7

    def grey(self, darkest: int, lightest: int) -> str:
        return "#" + f"{self.rng.randint(darkest, lightest):02x}" * 3

    def maybe(self, chance: float, html: str) -> str:
        return html * (self.rng.random() < chance)

    def several(self, part: Callable[[], str], fewest: int, most: int) -> str:
        return "".join(part() for _ in range(self.rng.randint(fewest, most)))

    def words(self, fewest: int, most: int) -> str:
        words = self.writer.words(self.rng.randint(fewest, most))
        return escape((" " if self.writer.space else "").join(words).capitalize())

    def shown(self, html: str, width: str, style: str = "") -> Placed:
        """Its picture, at a width on the page that leaves the text about as large as print."""
        (page, session), size = tab(self.framework), self.rng.randint(12, 16)
        direction = "rtl" if self.writer.language in ("ar", "he") else "ltr"
        style += f";position:absolute;left:0;top:0;width:{width};max-width:1300px;overflow:hidden"
        html = (
            f"<style>html,body{{background:#fff;font-size:{size}px}}"
            f"#shot,#shot *{{font-family:{self.faces}}}#shot,td,p{{color:{self.ink}}}</style>"
            f'<div id=shot dir={direction} style="max-height:900px;{style}">{html}</div>'
        )
        clip = page.evaluate(
            "html => (document.body.innerHTML = html, shot.getBoundingClientRect().toJSON())", html
        )
        request = {"clip": clip | {"scale": 1}, "optimizeForSpeed": True}
        data = b64decode(session.send("Page.captureScreenshot", request)["data"])
        picture = Image.open(io.BytesIO(data)).convert("L")
        return picture, min(picture.width * self.rng.uniform(0.45, 1), self.rng.uniform(420, 640))

    def lesser(self) -> str:
        return self.maybe(0.5, "font-size:.85em;") + self.maybe(0.4, "opacity:.65;")

    def icon(self) -> str:
        drawing = self.pick(icons()).read_text() * self.with_icons
        return f"<span style='color:{self.pick([self.accent, 'inherit'])}'>{drawing}</span> "

    def link(self) -> str:
        return f"<span style=color:{self.accent}>{self.words(1, 3)}</span>"

    def paragraph(self, longest: int) -> str:
        def sentence() -> str:
            return f"{self.words(4, longest)}. {self.maybe(0.15, self.link())} "

        text, lead = self.several(sentence, 1, 3), self.maybe(0.1, f"<b>{self.words(1, 3)}</b> ")
        return f"<p style='margin:.5em 0'>{lead}{text}</p>"

    def title(self, after: str = "") -> str:
        style = f"font-size:{self.rng.uniform(1, 1.7)}em;font-weight:{self.pick([400, 700])}"
        title = f"<span style='{style}'>{self.words(1, 5)}</span>"
        return row(title + after, "justify-content:space-between")

    def button(self) -> str:
        classes = f"{BUTTON} {self.maybe(0.5, PRIMARY)}"
        return f"<button class='{classes}' style=width:auto>{self.words(1, 2)}</button>"

    def control(self) -> str:
        sized = f"class='{FIELD}' style='flex:1;width:100%;max-width:26em;{self.compact}'"
        menu = sized.replace("form-control", "form-select")
        tick = f"type={self.pick(['checkbox', 'radio'])} {self.maybe(0.5, 'checked')}"
        return self.pick([
            f"<input type=text {sized} {self.pick(['value', 'placeholder'])}='{self.words(0, 3)}'>",
            f"<select {menu}><option>{self.words(1, 3)}</select>",
            f"<span><input {tick} style=all:revert> {self.words(1, 6)}</span>",
        ])  # fmt: skip

    def form(self) -> str:
        style = f"flex-wrap:wrap;row-gap:.2em;margin:{self.pick([0, 0.5, 1])}em 0"
        most = self.pick([2, 6])
        label = f"<span style='width:{self.pick(['25%', '35%', '100%'])};{self.lesser()}'>"

        def field() -> str:
            return row(f"{label}{self.words(1, 3)}</span>{self.control()}", style)

        return self.several(field, 1, most) + self.maybe(0.45, self.buttons())

    def buttons(self) -> str:
        return row(self.several(self.button, 1, 3), self.maybe(0.5, "justify-content:end"))

    def toolbar(self) -> str:
        tools = self.several(lambda: f"<span>{self.icon()}{self.words(1, 2)}</span>", 3, 7)
        return row(tools, f"white-space:nowrap;gap:1.5em;border-bottom:{self.rule}")

    def tabs(self) -> str:
        underlined = f"border-bottom:3px solid {self.accent}"
        mark = self.pick([underlined, f"border:{self.rule}", "background:#ddd"])
        names = [self.pick([self.link(), self.words(1, 2)]) for _ in range(self.rng.randint(2, 6))]
        chosen, tab = self.pick(names), "<span style='padding:.4em .6em;{}'>{}</span>"
        tabs = "".join(tab.format(mark * (name is chosen), name) for name in names)
        ruled = self.maybe(0.6, f"padding-bottom:0;border-bottom:{self.rule}")
        return row(tabs, f"{ruled};white-space:nowrap")

    def menu(self) -> str:
        depths = self.pick([[0], [0, 1, 1, 2]])

        def item() -> str:
            style = f"margin-left:{self.pick(depths)}em;{self.maybe(0.12, 'background:#8885')}"
            return row(self.icon() + self.words(1, 3), f"white-space:nowrap;gap:.5em;{style}")

        return self.several(item, 4, 12)

    def cards(self) -> str:
        edge = self.pick([f"border:{self.rule}", "box-shadow:0 1px 4px #888", "background:#eee"])
        card = f"<div style='flex:1;padding:.8em;border-radius:{self.pick([0, 6])}px;{edge}'>"
        body = self.pick([
            lambda: f"<div style=font-size:1.8em>{self.icon()}{self.writer.number()}</div>",
            lambda: self.title() + self.words(3, 12) + self.buttons(),
        ])  # fmt: skip
        return row(self.several(lambda: f"{card}{body()}{self.words(1, 3)}</div>", 2, 4))

    def records(self) -> str:
        """A table to work in, with a search field over it and something to click in each row."""
        handle = self.pick(["<input type=checkbox style=all:revert>", self.icon(), self.button()])
        return row(self.control() + self.several(self.button, 1, 2)) + self.table(6, handle)

    def table(self, most_rows: int, handle: str = "", spare: int = 0, count: int = 0) -> str:
        rng, pick, count = self.rng, self.pick, count or self.rng.randint(2, 8)
        few = [self.words(1, 1) for _ in range(3)]
        digits, short = lambda: str(rng.randrange(10 ** pick([1, 2]))), lambda: self.words(1, 2)
        contents = [self.writer.number, self.writer.number, digits, short, short, lambda: pick(few),
                    lambda: self.words(1, 5), lambda: self.words(2, 60 // count),
                    lambda: f"{rng.randint(1, 28):02}/{rng.randint(1, 12):02}/2021"]  # fmt: skip
        sides = ["start", "start", "center", "end"]
        columns = [(pick(contents), f"style=text-align:{pick(sides)}") for _ in range(count)]
        style, empty = self.table_style() * (not self.framework), pick([0, 0, 0.1, 0.3])

        def record() -> str:
            if rng.random() < 0.04:
                return f"<tr><th colspan={count}>{self.words(1, 5)}"
            cells = (f"<td {side}>{self.maybe(1 - empty, cell())}" for cell, side in columns)
            return "<tr>" + f"<td>{handle}" * bool(handle) + "".join(cells)

        heads = "<th>" * bool(handle) + "".join(f"<th {side}>{short()}" for _, side in columns)
        return (
            f"<style>{style}</style><table class='{TABLE} {self.maybe(0.4, STRIPED)}' "
            f"style=margin:0;width:100%><thead><tr>{heads}<tbody>"
            f"{self.several(record, 2, most_rows)}{('<tr>' + '<td>&nbsp;' * count) * spare}</table>"
        )

    def table_style(self) -> str:
        pick, maybe, accent = self.pick, self.maybe, self.accent
        rule = pick(["#000", self.grey(90, 230), self.grey(190, 235), "#fff"])
        tint, darker = f"background:{self.grey(205, 248)}", f"background:{self.grey(170, 235)}"
        head = pick(["", tint, darker, f"background:{accent};color:#fff"])
        frame, padding = maybe(0.4, f"border:1px solid {accent}"), pick([0, 0.1, 0.2, 0.5])
        ruled = pick(["border", "border", "border-bottom", "border-left"])
        return (
            f"table{{border-collapse:collapse;{frame}}}"
            f"td,th{{padding:{padding}em .5em;{ruled}:1px solid {rule}}}"
            f"th{{{head};font-weight:{pick([400, 700, 700])}}}"
            + maybe(0.35, f"tr:nth-child(2n+3){{{tint}}}")
            + maybe(0.12, f"td{{{tint}}}")
            + maybe(0.15, f"td:last-child{{background:{self.grey(180, 235)}}}")
            + maybe(0.2, f"td:first-child{{font-weight:700;{head}}}")
            + maybe(0.15, f"tr:last-child{{font-weight:700;border-top:2px solid {accent}}}")
        )


@cache
def icons() -> list[Path]:
    return sorted(package("node_modules/bootstrap-icons/icons").glob("*.svg"))


def div(html: str, style: str) -> str:
    return f"<div style='{style}'>{html}</div>"


def row(html: str, style: str = "") -> str:
    return div(html, f"display:flex;align-items:center;gap:.8em;padding:.3em;{style}")


def application(rng: random.Random, held_out: bool) -> Placed:
    """A dialog, a panel, a phone's screen or a whole portal. Most are flat and white."""
    screen = Screen(rng, held_out, FACES)
    pick, maybe = rng.choice, screen.maybe
    width = pick([380, rng.randint(450, 800), rng.randint(450, 800), rng.randint(800, 1280)])
    close = maybe(0.6, f"<span style=font-size:1.4em>{pick(['×', '– □ ×'])}</span>")
    html = maybe(0.7, screen.title(close)) + maybe(0.35, screen.toolbar())
    html += maybe(0.4, screen.tabs())
    html += maybe(0.55, div(style=screen.lesser(), html=screen.paragraph(18)))
    parts = [screen.form, screen.form, screen.form, screen.records, screen.cards, screen.menu]
    html += screen.several(lambda: maybe(0.2, screen.title()) + pick(parts)(), 1, pick([1, 2]))
    if rng.random() < 0.1:  # manuals often show one strip
        html = pick([screen.toolbar, screen.tabs, screen.buttons])()
    html = div(html, f"flex:1;min-width:0;padding:{rng.uniform(0.2, 1.5)}em")
    bar = pick(["", "background:#f0f0f0", f"background:{screen.grey(20, 120)};color:#fff"])
    if width > 650 and rng.random() < 0.6:
        side_bar = f"width:20%;overflow:hidden;border-right:{screen.rule};{bar}"
        html = div(screen.menu(), side_bar) + html
    html = maybe(0.35, div(screen.toolbar(), bar)) + div(html, "display:flex")
    ground = f"background:{pick(['#fff', '#fff', screen.grey(236, 252)])};"
    return screen.shown(html, f"{width}px", ground + maybe(0.15, "filter:invert(.9)"))


def pasted_table(rng: random.Random, held_out: bool) -> Placed:
    """From a web page or, with no framework, from a word processor or a spreadsheet."""
    screen = Screen(rng, held_out, PRINT_FACES)
    screen.framework = rng.choice(["", screen.framework])
    html = screen.maybe(0.2, screen.title()) + screen.table(rng.choice([5, 9, 20]))
    html += screen.maybe(0.1, screen.paragraph(12))
    width = rng.choice(["fit-content;max-inline-size:900px", f"{rng.randint(500, 950)}px"])
    return screen.shown(html, width, f"padding:{rng.choice([0, 2, 12])}px")


def key_tables(rng: random.Random, held_out: bool) -> Placed:
    """Terms and their meanings, as in a reference: few columns, much room, and often small."""
    screen, count = Screen(rng, held_out, FACES), rng.choice([2, 2, 3])
    screen.framework = rng.choice(["", screen.framework])
    html = screen.several(lambda: div(screen.table(14, count=count), "margin:0 0 1.2em"), 1, 3)
    picture, width = screen.shown(html, f"{rng.randint(450, 950)}px", "padding:4px")
    return picture, width * rng.uniform(0.7, 1)


def statement(rng: random.Random, held_out: bool) -> Placed:
    """An invoice or a paper form: bands, labelled values or blanks, and a table with spare rows."""
    screen = Screen(rng, held_out, PRINT_FACES)
    screen.framework, tint = "", f"background:{screen.grey(200, 245)}"
    band = rng.choice(["", tint, f"background:{screen.accent};color:#fff"])
    blank = rng.choice(["", "", tint, "border:1px solid #000", "border-bottom:1px solid #444"])
    filled, weight = rng.choice([0, 0.7, 1]) if blank else 1, rng.choice([400, 700])

    def field() -> str:
        value = screen.maybe(filled, rng.choice([screen.words(1, 4), screen.writer.number()]))
        label = f"<span style='flex:1;font-weight:{weight}'>{screen.words(1, 4)}:</span>"
        return f"{label}<span style='flex:1.5;min-height:1.3em;{blank}'>{value}</span>"

    def part() -> str:
        across, rows = rng.randint(1, 3), range(rng.randint(2, 5))
        fields = "".join(row(screen.several(field, across, across), "padding:.15em") for _ in rows)
        body = rng.choice([fields, fields, screen.table(5, spare=rng.choice([0, 2, 6]))])
        heading = screen.maybe(0.6, div(screen.title(), band))
        return div(heading + body, f"margin-bottom:{rng.choice([0, 1, 2])}em")

    html = screen.several(part, 1, 3) + screen.maybe(0.3, screen.paragraph(14))
    return screen.shown(html, f"{rng.randint(700, 1100)}px", "padding:8px")


def pasted_passage(rng: random.Random, held_out: bool) -> Placed:
    screen = Screen(rng, held_out, PRINT_FACES)

    def part() -> str:
        items = screen.several(lambda: f"<li>{screen.words(2, 16)}", 2, 6)
        marks = rng.choice(["disc", "decimal"])
        listed = f"<ul style='padding:0 2em;list-style:{marks}'>{items}</ul>"
        body = rng.choice([screen.paragraph(35), screen.paragraph(20), listed])
        return screen.maybe(0.3, screen.title()) + body

    ground = rng.choice(["#fff", "#fff", screen.grey(215, 250)])
    style = f"padding:{rng.randint(2, 20)}px;background:{ground};"
    style += screen.maybe(0.3, "text-align:justify;") + screen.maybe(0.06, "filter:invert(.9)")
    return screen.shown(screen.several(part, 1, 4), f"{rng.randint(380, 950)}px", style)
