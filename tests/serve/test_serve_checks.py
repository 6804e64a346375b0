"""Checks begun on the page: what they display, whose they are, and when they go."""

import os
import signal
import tempfile

import pymupdf
import pytest
from bs4 import BeautifulSoup
from running_server import serving
from support import sample, zipped
from waiting import wait_for

from synthetic_samples.costly import with_endless_pages, with_greedy_pages
from synthetic_samples.recipes.failed_redaction import SECRET
from synthetic_samples.typeset import prose, to_bytes
from textlayer.serve.limits import MAX_OPEN_REQUESTS, ServerLimits

pytestmark = pytest.mark.integration

SOUND = to_bytes(prose())
ENDLESS = with_endless_pages(1, 1)


def begin(client, *contents, name="a.pdf"):
    files = [("file", (name, content)) for content in contents]
    return client.post("/checks", files=files, follow_redirects=False).headers["location"]


def finished(client, address):
    wait_for(lambda: client.get(f"{address}/progress").json()["done"])
    return address


@pytest.fixture
def check(client):
    addresses = []

    def check(*contents, **options):
        addresses.append(begin(client, *contents, **options))
        return finished(client, addresses[-1])

    yield check
    for address in addresses:
        client.post(f"{address}/delete")


def parsed(answer):
    return BeautifulSoup(answer.text, "html.parser")


def test_a_check_is_its_senders_alone_until_it_is_deleted(client, server, check):
    address = check(SOUND, name="merger.pdf")
    parts = ("", "/progress", "/report.html", "/sheet.csv", "/files/1-1/pages/1")
    with server.client() as stranger:
        own = begin(stranger, SOUND)
        assert {stranger.get(address + part).status_code for part in parts} == {404}
        assert stranger.post(f"{address}/delete").status_code == 404
        assert "merger" not in stranger.get("/").text
        stranger.post(f"{own}/delete")
    assert "merger" in client.get("/").text
    assert {client.get(address + part).status_code for part in parts} == {200}
    assert not any("merger" in str(path) for path in server.stored())
    assert server.folders()[0].stat().st_mode & 0o077 == 0

    client.post(f"{address}/delete")
    assert server.stored() == []
    assert {client.get(address + part).status_code for part in parts} == {404}


def test_the_viewer_marks_only_what_is_wrong(client, check):
    address = check(zipped({"a.pdf": SOUND, "b.pdf": sample("wrong-digits").read_bytes()}))
    sound, wrong = (parsed(client.get(f"{address}/files/1-{n}/pages")) for n in (2, 3))
    assert (wrong.h1.text, sound.select("mark")) == ("b.pdf", [])
    assert wrong.select(".marks rect")
    assert "".join(mark.text for mark in wrong.select("mark")).replace(" ", "").isdigit()
    copied = pymupdf.open(sample("wrong-digits"))[0].get_text()
    assert [line.text for line in wrong.select(".lines p")] == copied.rstrip().split("\n")


def test_each_member_of_an_archive_keeps_its_own_password(client, check):
    lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256}
    address = check(zipped({f"{pw}.pdf": to_bytes(prose(), user_pw=pw, **lock) for pw in "ab"}))
    for password, still_locked in (("a", "b.pdf"), ("b", None)):
        client.post(f"{address}/password", data={"password": password})
        asked = parsed(client.get(finished(client, address))).select_one(".unlock bdi")
        assert (asked and asked.text) == still_locked
    for member in (2, 3):
        assert "harbour" in client.get(f"{address}/files/1-{member}/pages/1").text


def test_blacked_out_words_are_withheld_everywhere(client, check):
    address = check(sample("failed-redaction").read_bytes())
    for part in ("", "/report.html", "/sheet.csv", "/files/1-1/pages/1"):
        answer = client.get(address + part)
        assert answer.status_code == 200
        assert SECRET.split()[1] not in answer.text
    assert "text is withheld" in answer.text


@pytest.mark.parametrize("place", ["0-1/pages/1", "2-1/pages/1", "1-2/pages/1", "1-1/pages/2"])
def test_there_is_no_such_page(client, check, place):
    assert "no such" in client.get(f"{check(SOUND)}/files/{place}").json()["error"]


def test_markup_in_a_name_stays_text(client, check):
    address = check(SOUND, name="<img src=x>.pdf")
    for page in ("/", address, f"{address}/files/1-1/pages/1"):
        html = parsed(client.get(page))
        assert (html.img, "<img src=x>.pdf" in html.body.text) == (None, True)


def test_hanging_files_hold_nobody_up_and_stop_when_deleted(client, server):
    """They are twice as many as are begun at once, and would each take ten minutes."""
    hanging = [begin(client, ENDLESS, ENDLESS) for _ in range(2)]
    with server.client() as other:
        assert other.post("/api/check", files={"file": SOUND}).json()[0]["verdict"] == "pass"
    assert not any(client.get(f"{address}/progress").json()["done"] for address in hanging)
    for address in hanging:
        client.post(f"{address}/delete")
    assert server.stored() == []
    assert not any("libmupdf" in part.path for part in server.process.memory_maps())


def test_a_sender_who_hangs_up_leaves_nothing(client, server):
    import httpx

    with pytest.raises(httpx.ReadTimeout):
        client.post("/api/check", files={"file": ENDLESS}, timeout=httpx.Timeout(60, read=1))
    wait_for(lambda: not server.stored())


def test_a_full_server_refuses_until_its_files_expire():
    with serving("--max-storage=2", "--keep=0.15") as server, server.client() as client:
        address = begin(client, SOUND, SOUND)
        refusal = client.post("/api/check", files={"file": SOUND})
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        wait_for(lambda: not server.stored())
        assert client.get(address).status_code == 404
        assert client.post("/api/check", files={"file": SOUND}).status_code == 200


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_ends_with_no_file_left_and_no_name_logged(name):
    with serving("--timeout=600") as server, server.client() as client:
        client.get(begin(client, ENDLESS, name="merger.pdf"))
        client.post("/api/check", files={"merger": ("merger.pdf", SOUND)})
        assert server.stored()
        server.process.send_signal(getattr(signal, name))
        assert server.log().endswith("/\nPress Ctrl-C to stop it and delete all uploads.\n")
        assert server.folders() == []


@pytest.fixture
def new_storage(tmp_path, monkeypatch):
    from textlayer.serve.storage import Storage

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return lambda: Storage(ServerLimits())


def test_the_queue_has_a_limit(new_storage):
    storage = new_storage()
    folders = [storage.new_folder() for _ in range(MAX_OPEN_REQUESTS)]
    with pytest.raises(Exception, match="503: The server is busy"):
        storage.new_folder()
    folders[0].delete()
    assert storage.new_folder().busy


def test_what_a_killed_server_left_goes_at_a_later_start(new_storage):
    killed, running = new_storage(), new_storage()
    killed.new_folder().new_path().write_bytes(SOUND)
    for storage in (killed, running):
        os.utime(storage.root, (0, 0))
    running.sweep()
    new_storage()
    assert (killed.root.exists(), running.root.exists()) == (False, True)


def test_a_file_past_the_memory_limit_is_an_error_of_its_own():
    files = [("file", with_greedy_pages(1, 1)), ("file", SOUND)]
    with serving("--max-memory=200") as server, server.client() as client:
        greedy, sound = client.post("/api/check", files=files).json()
    assert (greedy["error_code"], sound["verdict"]) == ("over_limit", "pass")
