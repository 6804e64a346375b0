"""The limits that the shared server is too patient, or too small, to reach."""

import asyncio

import pytest
from running_server import serving

from synthetic_samples.typeset import prose, to_bytes
from textlayer import Settings
from textlayer.config.limits import MEGABYTE
from textlayer.serve.limits import MAX_OUTPUT_MB, ServerLimits

pytestmark = pytest.mark.integration


def test_an_upload_that_stalls_is_refused_and_deleted(monkeypatch, tmp_path):
    from starlette.exceptions import HTTPException
    from starlette.requests import Request

    from textlayer.serve.service import Service
    from textlayer.serve.storage import Storage

    monkeypatch.setattr("textlayer.serve.uploads.STALL_SECONDS", 0.05)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    storage = Storage(ServerLimits())
    start = [b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n%PDF-1.7\n']
    stored = []

    async def receive():
        if not start:
            stored.extend(storage.root.glob("*/*"))
            await asyncio.Event().wait()
        return {"type": "http.request", "body": start.pop(), "more_body": True}

    async def upload():
        headers = [(b"content-type", b"multipart/form-data; boundary=x")]
        request = Request({"type": "http", "headers": headers, "query_string": b""}, receive)
        async with Service({None: Settings()}, ServerLimits(), storage).receive(
            request, ["file"], []
        ):
            pass

    with pytest.raises(HTTPException, match="408: Nothing arrived"):
        asyncio.run(upload())
    assert len(stored) == 1
    assert (list(storage.root.iterdir()), storage.size) == ([], 0)


def test_an_oversized_output_is_that_files_error_alone():
    document = prose()
    pdf, text = to_bytes(document), document[0].get_text().encode()
    outputs = [text.ljust(MAX_OUTPUT_MB * MEGABYTE + 1), text]
    files = [("file", ("a.pdf", pdf))] * 2 + [("output", ("a.txt", each)) for each in outputs]
    with serving("-j1") as server, server.client() as client:
        large, small = client.post("/api/verify", files=files).json()
        assert server.stored() == []
    assert (large["verdict"], small["verdict"]) == ("error", "pass")
    assert f"limit of {MAX_OUTPUT_MB} MB" in large["error"]
