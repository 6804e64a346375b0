"""Downloads from a server on loopback, and what a report shows of a URL."""

import base64
import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HANG_SECONDS, sample, zipped

import textlayer
from textlayer.config.limits import Limits
from textlayer.inputs.url_secrets import scrubbed, without_secrets
from textlayer.inputs.urls import Url, download
from textlayer.model.errors import UnreadableError

SOUND, FAILING = (sample(name).read_bytes() for name in ("scanned-text.sound", "scanned-text"))
SIGNED = "/a%2Fb%7e%28.pdf?X-Amz-Credential=K%2f1%3A2&X-Amz-Signature=sesame%2B%3D"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        answers = self.server.answers
        status, headers, body = answers.pop(0) if len(answers) > 1 else answers[0]
        if status is None:
            self.server.ended.wait()
            return
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    """Gives its `answers` in turn, and the last from then on."""
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers, server.ended = [], [(200, {}, SOUND)], threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.ended.set()
        server.shutdown()


def fetch(url, **limits):
    return download(Url(url), Limits(**limits), lambda: None)[0]


def test_an_archive_is_downloaded_once(server):
    server.answers = [(200, {}, zipped({"a.pdf": SOUND, "b.pdf": FAILING}))]
    report = textlayer.check(f"http://{server.host}/job.zip")
    assert [member.verdict for member in report.members] == ["pass", "fail"]
    assert len(server.requests) == 1


def test_a_signed_url_is_sent_as_it_is_even_after_a_redirect(server):
    server.answers.insert(0, (302, {"Location": f"/moved{SIGNED}", "Set-Cookie": "a=b"}, b""))
    assert fetch(f"http://ann:p%40ss@{server.host}{SIGNED}") == SOUND
    (first, login), (second, later) = server.requests
    assert (first, second) == (SIGNED, f"/moved{SIGNED}")
    assert base64.b64decode(login["Authorization"].split()[1]) == b"ann:p@ss"
    assert (later["Authorization"], later["Cookie"]) == (None, "a=b")


def test_an_address_as_a_browser_shows_it_is_quoted(server):
    server.answers = [(200, {"Content-Encoding": "gzip"}, gzip.compress(SOUND))]
    assert fetch(f"HTTP://{server.host}/é 1.pdf#page=2") == SOUND
    assert server.requests[0][0] == "/%C3%A9%201.pdf"


def test_a_proxy_variable_is_honoured(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{server.host}")
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    url = f"http://{server.host}/a.pdf"
    assert fetch(url) == SOUND
    assert server.requests[0][0] == url  # only a proxy is sent the whole address


@pytest.mark.parametrize("wait", ["0", "Wed, 21 Oct 2015 07:28:00 GMT"])
def test_a_busy_server_is_asked_again(server, wait):
    server.answers[:0] = [(status, {"Retry-After": wait}, b"") for status in (503, 429)]
    assert fetch(f"http://{server.host}/a.pdf") == SOUND


@pytest.mark.parametrize(
    ("answer", "code", "words", "requests"),
    [
        ((404, {}, b""), "not_found", "no such file", 1),
        ((403, {}, b""), "download_failed", "403 Forbidden", 1),
        ((503, {"Retry-After": "0"}, b""), "download_failed", "503", 4),
        ((503, {"Retry-After": "3600"}, b""), "download_failed", "503", 1),
        ((200, {"Content-Length": len(SOUND) + 9}, SOUND), "download_failed", "cut short", 1),
        ((200, {"Content-Length": 10**12}, b""), "over_limit", "--max-file-size", 1),
        pytest.param((None, {}, b""), "timeout", "silent", 1, marks=pytest.mark.integration),
    ],
)
def test_a_failed_download_names_its_cause(server, answer, code, words, requests):
    server.answers = [answer]
    with pytest.raises(UnreadableError, match=words) as raised:
        fetch(f"http://{server.host}/a.pdf", page_seconds=HANG_SECONDS if code == "timeout" else 20)
    assert (raised.value.cause.code, len(server.requests)) == (code, requests)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://host/a.pdf", "https://host/a.pdf"),
        ("https://host:8/@ann/a.pdf", "https://host:8/@ann/a.pdf"),
        ("https://TOKEN@host/a.pdf", "https://***@host/a.pdf"),
        ("https://TOKEN:x-oauth-basic@host/a.pdf", "https://***@host/a.pdf"),
        ("https://ann:p@ss@host/a.pdf", "https://***@host/a.pdf"),
        ("https://host/a.pdf?TOKEN", "https://host/a.pdf?***"),
        ("https://host/get?id=17&sig=1&se=2#key", "https://host/get?id=17&***#***"),
        ("https://host/a;b.pdf;jsessionid=1A2B?id=7", "https://host/a;b.pdf;jsessionid=***?id=7"),
        ("s3://KEY:SEC/RET@bucket/a.pdf", "s3://KEY:***@bucket/a.pdf"),
        ("s3://bucket/why? a.pdf", "s3://bucket/why? a.pdf"),
        ("abfs://box@account/a.pdf?sig=1", "abfs://box@account/a.pdf?***"),
        ("zip://a.pdf::https://host/a.zip?sig=1", "zip://a.pdf::https://host/a.zip?***"),
    ],
)
def test_what_is_shown_of_a_url(url, shown):
    assert without_secrets(url) == shown


@given(
    st.sampled_from(["https://{}@h/a", "http://u:{}@h/a", "https://h/a?x=1&t={}", "https://h?{}"]),
    st.text("abcXYZ019%+=-_.~:", max_size=8),
)
def test_no_secret_survives_in_a_path_or_a_message(template, tail):
    url = template.format(f"sesame{tail}")
    assert "sesame" not in without_secrets(url) + scrubbed(f"no: '{url}', sesame{tail}", url)


@pytest.mark.parametrize("format", ["text", "json", "sarif", "junit", "html", "csv", "note"])
def test_no_format_shows_a_secret(cli, server, format):
    server.answers = [(200, {"ETag": "1"}, FAILING), (403, {}, b"")]
    urls = [f"http://sesame@{server.host}{SIGNED}"] * 2 + [f" http://{server.host}{SIGNED}"]
    done = cli(*urls, "--format", format, "--jobs", 1)
    assert done.returncode == 2
    assert "127.0.0.1" in done.stdout and "sesame" not in done.stdout + done.stderr


def test_a_usage_error_quotes_no_secret(cli):
    done = cli("verify", "a.pdf", "a.txt", "http://127.0.0.1/one-too-many?sig=sesame")
    assert "one-too-many" in done.stderr and "sesame" not in done.stderr


def test_a_slip_in_a_url_is_an_error_that_quotes_no_secret(server):
    report = textlayer.check(f"http://{server.host}:x/a.pdf?t=sesame")
    assert report.error_code == "download_failed"
    assert "sesame" not in repr(report)


def test_a_url_resumes_under_a_new_signature_until_its_file_changes(cli, server):
    def verdict(query, tag, body):
        server.answers = [(200, {"ETag": tag} if tag else {}, body)]
        cli(f"http://{server.host}/get?{query}", "-o", "out.jsonl", "--resume")
        return json.loads((cli.folder / "out.jsonl").read_bytes())["verdict"]

    assert verdict("ref=a&sig=1", "one", FAILING) == "fail"
    assert verdict("ref=a&sig=2", "one", b" " * len(FAILING)) == "fail"  # so it was not read
    assert verdict("ref=b&sig=2", "one", b" " * len(FAILING)) == "error"
    assert verdict("ref=a&sig=2", "two", SOUND) == "pass"
    assert verdict("ref=a&sig=2", None, FAILING) == "fail"


@pytest.mark.integration  # a prefix needs fsspec
@pytest.mark.parametrize("options", [(), ("--archives",), ("--profile", "translation")])
def test_a_prefix_gives_the_files_that_a_folder_gives(cli, save, options):
    save("in/job.zip", zipped({"scan.pdf": FAILING}))
    save("in/._a.pdf", b"what macOS leaves")
    save("in/brief.docx", b"no PDF")
    for name in ("a.pdf", "upload", ".git/lfs/0a1b"):
        save(f"in/{name}", SOUND)

    def outcome(root):
        reports, code = cli.reports(root, *options)
        files = [[report["verdict"], report["path"], *report["other_files"]] for report in reports]
        return [[part.removeprefix(root) for part in file] for file in files], code

    assert outcome((cli.folder / "in").as_uri()) == outcome("in")
    assert outcome("in")[1] == bool(options)
