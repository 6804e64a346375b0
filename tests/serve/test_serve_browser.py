"""The server's page in Chromium, as a translator uses it."""

import base64
import csv

import pymupdf
import pytest
from chromium import PATIENCE_MS
from support import mail, sample, zipped

from synthetic_samples.typeset import prose, to_bytes

pytestmark = pytest.mark.integration

SOUND = to_bytes(prose())
SCAN = sample("scanned-text").read_bytes()
DROP = """([name, encoded]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(encoded), c => c.charCodeAt())], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def visit(browser, server):
    """Afterwards it fails if the page logged anything, or asked anyone else for anything."""
    events, contexts = [], []

    def visit(**options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error))
        page.on("request", lambda r: r.url.startswith(server.address) or events.append(r.url))
        page.goto(server.address)
        return page

    yield visit
    for context in contexts:
        page = context.pages[0]
        page.goto(server.address)
        for form in page.locator(".recent form").all():
            context.request.post(server.address + form.get_attribute("action"))
        context.close()
    assert (events, server.stored()) == ([], [])


def drop(page, name, content):
    page.evaluate(DROP, [name, base64.b64encode(content).decode()])


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return download.value.path().read_text("utf-8-sig")


def tab_to(page, name):
    for _ in range(30):
        page.keyboard.press("Tab")
        if name in page.evaluate("e = document.activeElement, (e.labels?.[0] ?? e).innerText"):
            return
    pytest.fail(f"the keyboard does not reach {name}")


def test_from_a_dropped_email_to_a_copied_note_and_a_downloaded_sheet(visit):
    page = visit()
    page.get_by_role("switch").check()
    archive = zipped({"fine.pdf": SOUND, "scan.pdf": SCAN})
    drop(page, "Order.eml", mail({"job.zip": archive}).as_bytes())
    assert page.inner_text(".banner h1") == "The text cannot be trusted in 1 of 2 files"
    assert page.locator(".volume").first.is_visible()

    page.get_by_role("button", name="Copy the note for the sender").click()
    page.get_by_role("button", name="Copied").wait_for()
    note = page.evaluate("navigator.clipboard.readText()")
    assert note.startswith("Hello,") and "scan.pdf" in note and "fine.pdf" not in note

    fine, scan, total = csv.DictReader(downloaded(page, "Download the sheet").splitlines())
    assert (fine["File"], scan["Verdict"]) == ("Order.eml!job.zip!fine.pdf", "fail")
    assert int(total["Total words"]) > int(fine["Total words"]) > 50
    report = downloaded(page, "Download the report")
    assert "data:image/jpeg" in report and "/checks/" not in report

    page.get_by_role("link", name="scan.pdf").click()
    page.get_by_role("link", name="View page 1").click()
    assert "no text that can be copied" in page.inner_text(".says")
    assert page.get_attribute(".shows image", "href").startswith("data:image/jpeg")


def test_a_locked_file_asks_for_its_password_and_the_options_check_again(visit):
    page = visit()
    drop(page, "a.pdf", to_bytes(prose(), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="ü"))
    assert "--password" not in page.inner_text(".banner")
    for password, outcome in (("wrong", ".unlock .trouble"), ("ü", ".banner.pass")):
        page.get_by_label("Password for a.pdf").fill(password)
        page.keyboard.press("Enter")
        page.wait_for_selector(outcome)
    assert page.locator(".checklist").count() == 0
    page.get_by_role("switch").click()
    page.wait_for_selector(".checklist")
    page.wait_for_selector("[role=switch]:focus")
    names = page.locator("[name=lang] option").all_inner_texts()
    assert len(names) == len(set(names))
    page.select_option("[name=lang]", label="Greek")
    page.get_by_role("button", name="Check again").click()
    page.wait_for_selector(".banner:not(.pass)")
    page.get_by_role("link", name="View the faults").click()
    assert "harbour" in page.inner_text(".lines")


def test_the_keyboard_alone_goes_from_fault_to_fault(visit):
    document = pymupdf.open(sample("wrong-digits"))
    document[0].insert_text((72, 700), "These words are white on white, and unseen.", color=(1,))
    for content in (SOUND, SCAN):
        document.insert_pdf(pymupdf.open(stream=content))
    page = visit()
    with page.expect_file_chooser() as chooser:  # it takes a moment to begin listening
        tab_to(page, "Choose files")
        assert page.evaluate("document.activeElement.type") == "file"
        page.keyboard.press("Enter")
    chooser.value.set_files({"name": "a.pdf", "mimeType": "", "buffer": document.tobytes()})
    page.wait_for_selector(".actions .copy")
    tab_to(page, "View the faults")

    def after(key, number, finding):
        page.keyboard.press(key)
        page.wait_for_selector(f"[name=page][value='{number}']")
        page.wait_for_selector(".keys")
        assert finding in page.inner_text(".finding:visible")
        return " ".join(page.locator("mark:not(.dimmed)").all_inner_texts())

    assert "white" not in after("Enter", 1, "Not usable")
    assert after("n", 1, "Needs a look").startswith("These words are white")
    after("n", 3, "picture")
    after("p", 1, "Needs a look")
    after("ArrowRight", 2, "No fault")
    page.keyboard.press("Escape")
    page.wait_for_selector(".actions .copy")
    tab_to(page, "Delete them now")
    page.keyboard.press("Enter")
    page.get_by_text("have been deleted").wait_for()


def test_a_dropped_folder_keeps_files_of_one_name_apart(visit, save, tmp_path):
    for name in ("old/a.pdf", "new/a.pdf", "new/b.pdf", "Thumbs.db", "~$draft.docx", ".DS_Store"):
        save(f"job/{name}", SOUND)
    page = visit()
    browser_input = page.context.new_cdp_session(page)
    folder = {"items": [], "files": [str(tmp_path / "job")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": 300, "y": 300, "data": folder}
        browser_input.send("Input.dispatchDragEvent", event)
    page.wait_for_selector(".overview")
    names = page.locator(".overview tbody bdi").all_inner_texts()
    assert sorted(names) == ["b.pdf", "job › new › a.pdf", "job › old › a.pdf"]


def test_too_much_is_refused_before_it_is_sent(visit):
    page = visit()
    page.evaluate(DROP.replace("atob(encoded)", "' '.repeat(7e6)"), ["large.pdf", ""])
    assert "over the limit of 6 MB" in page.inner_text(".trouble:visible")


def test_a_dark_phone_without_scripts(visit):
    screen = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    page = visit(java_script_enabled=False, **screen)
    page.set_input_files("[name=file]", sample("unmapped-characters"))
    for control in ("noscript button", ".actions .primary", "#up"):
        page.wait_for_selector(control)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        page.click(control)
    page.wait_for_selector(".banner.fail")
