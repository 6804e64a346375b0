"""The routes for other programs, and who may use the server."""

import io
import json
import zipfile

import jsonschema
import pymupdf
import pytest
from running_server import serving
from support import mail, sample, zipped

from synthetic_samples.typeset import prose, to_bytes

pytestmark = pytest.mark.integration

SOUND = to_bytes(prose())
SCAN = sample("scanned-text").read_bytes()
MEGABYTE = 1 << 20
TOKEN = "correct-horse-battery"


def post(client, *files, path="/api/check", **options):
    return client.post(path, files=[("file", file) for file in files], **options)


def test_the_answer_is_what_the_command_gives(client, server, cli, save):
    files = {
        "sound.pdf": SOUND,
        'חוזה "1".pdf': SCAN,
        "empty.pdf": b"",
        "copy.pdf": SOUND,
        "order.eml": mail({"job.zip": zipped({"a.pdf": SCAN, "b.docx": b"PK"})}).as_bytes(),
    }
    answer = post(client, *files.items(), data={"profile": "translation", "lang": "en"})
    for name, content in files.items():
        save(name, content)
    printed = cli(*files, "--format=json", "--profile=translation", "--lang=en", "--isolated")
    assert answer.json() == [report | {"resume_key": None} for report in json.loads(printed.stdout)]
    assert [report["verdict"] for report in answer.json()] == [
        "pass",
        "fail",
        "error",
        "pass",
        "fail",
    ]
    assert server.stored() == []

    described = client.get("/api/openapi.json").json()
    content = described["paths"]["/api/check"]["post"]["responses"]["200"]["content"]
    schema = content["application/json"]["schema"] | {"components": described["components"]}
    jsonschema.validate(answer.json(), schema)


def test_options(client):
    locked = to_bytes(prose(pages=3), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sésame")
    assert post(client, ("a.pdf", locked)).json()[0]["error_code"] == "password_needed"
    options = {"password": "sésame", "pages": "2-", "no_content": "true"}
    (report,) = post(client, ("a.pdf", locked), data=options).json()
    assert [page["number"] for page in report["pages"]] == [2, 3]
    assert report["fonts"][0]["name"].startswith("font ")


def test_verify_pairs_each_file_with_its_output(client):
    text = pymupdf.open(stream=SOUND)[0].get_text().encode()
    files = [("file", ("a.pdf", SOUND))] * 2 + [("output", ("a.md", text))]
    assert "one output for each" in client.post("/api/verify", files=files).json()["error"]
    whole, empty = client.post("/api/verify", files=[*files, ("output", ("b.md", b""))]).json()
    assert (whole["verdict"], whole["conversion"]["output"]) == ("pass", "a.md")
    assert empty["verdict"] == "fail"


@pytest.mark.parametrize(
    ("request_", "problem"),
    [
        ({"json": {"path": "a.pdf"}}, "multipart/form-data"),
        ({"files": {"file": (None, "a.pdf")}}, "not a path"),
        ({"files": {"file": SOUND}, "data": {"llm_url": "x"}}, "unknown"),
        ({"files": {"lang": (None, "de")}}, "No file"),
        ({"files": {"file": SOUND}, "data": {"lang": "elvish"}}, "unknown language"),
        ({"files": {"file": SOUND}, "data": {"password": "x" * 5000}}, "4,096 bytes"),
        ({"files": {"file": SOUND}, "params": {"lang": "de"}}, "as form fields"),
        (
            {
                "content": b"nonsense",
                "headers": {"content-type": "multipart/form-data; boundary=b"},
            },
            "not valid",
        ),
        (
            {
                "content": b"--b\r\nContent-Disposition: form-data; name=file; filename=a\r\n\r\n%",
                "headers": {"content-type": "multipart/form-data; boundary=b"},
            },
            "cut short",
        ),
    ],
)
def test_a_wrong_request_is_told_why(client, server, request_, problem):
    answer = client.post("/api/check", **request_)
    assert (answer.status_code, server.stored()) == (400, [])
    assert problem in answer.json()["error"]


def test_a_file_over_its_limit_does_not_stop_the_others(client):
    large, sound = post(client, ("large.pdf", bytes(3 * MEGABYTE)), ("a.pdf", SOUND)).json()
    assert (large["error_code"], sound["verdict"]) == ("over_limit", "pass")


def test_a_request_over_a_limit_is_refused(client, server):
    answer = post(client, ("large.pdf", bytes(7 * MEGABYTE)))
    assert (answer.status_code, "6 MB" in answer.json()["error"]) == (413, True)
    request = client.build_request("POST", "/api/check", files={"file": bytes(7 * MEGABYTE)})
    kind = {"content-type": request.headers["content-type"]}
    of_unstated_length = client.post("/api/check", content=iter([request.read()]), headers=kind)
    assert of_unstated_length.status_code == 413
    assert "1,000 files" in post(client, *[("a.pdf", b"x")] * 1001).json()["error"]
    assert server.stored() == []


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Host": "elsewhere.example@localhost"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (["--host=0.0.0.0"], "needs a token"),
        (["--allow-host=desk.example"], "needs a token"),
        (["--token=short"], "at least 16"),
    ],
)
def test_it_does_not_start_unguarded(cli_process, options, problem):
    done = cli_process("serve", "--port=0", *options, env={"TEXTLAYER_TOKEN": ""})
    assert (done.returncode, problem in done.stderr) == (2, True)


def test_a_port_in_use_is_named(cli_process, server):
    port = server.address.rpartition(":")[2]
    assert f"cannot listen on port {port}" in cli_process("serve", "--port", port).stderr


def test_a_token_guards_all_but_the_health_check(save, tmp_path):
    save("a.ocr.pdf", b"")  # which the command in a report must not give away
    options = (f"--token={TOKEN}", "--allow-host=desk.example")
    with serving(*options, cwd=tmp_path) as server, server.client() as client:
        assert client.get("/api/health").json()["status"] == "ok"
        for token, status in (("", 401), (TOKEN[:-1], 401), (TOKEN, 200)):
            headers = {"Authorization": f"Bearer {token}".strip(), "Host": "desk.example"}
            answer = post(client, ("../x/a.pdf", SCAN), headers=headers)
            assert answer.status_code == status
        assert answer.json()[0]["ocr_command"].endswith(" a.pdf a.ocr.pdf")

        assert "access token" in client.get("/", headers={"Accept": "text/html"}).text
        assert client.post("/sign-in", data={"token": "wrong"}).status_code == 401
        assert client.get("/").status_code == 401
        assert client.post("/sign-in", data={"token": TOKEN}).status_code == 303
        assert client.get("/").status_code == 200


def test_the_footer_leads_to_the_source_that_runs(client):
    assert 'href="/source.zip"' in client.get("/").text
    archive = zipfile.ZipFile(io.BytesIO(client.get("/source.zip").content))
    assert b"class Guard" in archive.read("textlayer/serve/guard.py")
