"""Object stores, against a mock of S3 on loopback."""

import os
from random import Random

import pytest
from support import sample

from synthetic_samples.typeset import prose, scan_of, to_bytes
from textlayer.inputs.streams import PIECE_BYTES

pytestmark = pytest.mark.integration


def in_two_pieces():
    """A sound file too large for one piece of a download."""
    document = prose()
    document.embfile_add("noise.bin", Random(0).randbytes(PIECE_BYTES))
    return to_bytes(document)


@pytest.fixture
def s3():
    """A client of an S3 server with an empty bucket, and the environment that leads to it."""
    import boto3
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    env = {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in env.items():
            patch.setenv(name, value)
        client = boto3.client("s3", endpoint_url=endpoint)
        client.create_bucket(Bucket="archive")
        yield client
        # The server's store outlives it.
        for entry in client.list_objects_v2(Bucket="archive").get("Contents", ()):
            client.delete_object(Bucket="archive", Key=entry["Key"])
    server.stop()


def test_s3_prefix_is_checked_like_a_folder(cli_process, save, s3):
    sound = to_bytes(prose())
    files = {
        "2024/a [1]*.PDF": in_two_pieces(),
        "2024/b/scan.pdf": to_bytes(scan_of(prose())),
        "2024/c::d.pdf": sound,
        "2024/empty.pdf": b"",
        "2024/notes.txt": b"no PDF",
        "2024/README": b"no PDF",
        "2024/upload-7f3a": sound,
        "2024-other/a.pdf": sound,
    }
    for key, content in files.items():
        s3.put_object(Bucket="archive", Key=key, Body=content)
        save(f"archive/{key}", content)
    local, _ = cli_process.reports("archive/2024")
    remote, code = cli_process.reports("s3://archive/2024")
    assert [report["verdict"] for report in remote] == ["pass", "fail", "pass", "error", "pass"]
    for there, here in zip(remote, local, strict=True):
        assert there["path"] == f"s3://{here['path']}"
        assert there | {key: here[key] for key in ("path", "ocr_command", "resume_key")} == here
    assert code == 2

    urls = ("s3://archive/2024/a [1]*.PDF", "s3://archive/none.pdf", "s3://archive/none/")
    large, *missing = cli_process.reports(*urls, "--max-file-size", 1)[0]
    assert "over the limit of 1 MB" in large["error"]
    assert [report["error"] for report in missing] == ["no such file"] * 2


def test_s3_keys_with_doubled_slashes_are_checked_and_resume_goes_by_the_listing(cli_process, s3):
    keys = ["/top.pdf", "in//bad.pdf", "in///deep/a.pdf", "in/a.pdf", "in/b//c.pdf", "only//a.pdf"]
    for key in keys:
        s3.put_object(Bucket="archive", Key=key, Body=sample("scanned-text").read_bytes())
    for prefix in ("", "in", "in/", "only"):
        reports, _ = cli_process.reports(f"s3://archive/{prefix}")
        wanted = {(f"s3://archive/{key}", "fail") for key in keys if key.startswith(prefix)}
        assert sorted((r["path"], r["verdict"]) for r in reports) == sorted(wanted)

    arguments = ("s3://archive/in", "s3://archive/only//a.pdf", "-o", "out.jsonl", "--resume")
    cli_process(*arguments)
    s3.put_object(Bucket="archive", Key="in/a.pdf", Body=to_bytes(prose()))
    resumed = cli_process(*arguments).stdout
    assert "in/a.pdf" in resumed and "//bad.pdf" not in resumed and "only//a.pdf" not in resumed
    assert "5 files: 1 passed, 4 failed." in resumed
