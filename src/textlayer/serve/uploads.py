"""Reads a multipart request straight into its private folder, within the limits.

Starlette's own form reader would spool each file elsewhere first, and whatever its size.
"""

import asyncio
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.exceptions import HTTPException
from starlette.requests import Request

from textlayer.config.limits import MEGABYTE, Limits
from textlayer.inputs.sources import STDIN, Input
from textlayer.serve.limits import MAX_FIELD_BYTES, MAX_FILES, STALL_SECONDS, ServerLimits
from textlayer.serve.storage import Folder

MAX_NAME = 255  # characters, as on most file systems


@dataclass
class Form:
    files: dict[str, list[Input]] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)


def bad_request(problem: str) -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, problem)


async def read_form(
    request: Request,
    folder: Folder,
    file_fields: Collection[str],
    option_fields: Collection[str],
    limits: Limits,
    server_limits: ServerLimits,
) -> Form:
    """A file over its limit is dropped as it arrives, and its `Input` says so."""
    kind, parameters = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not parameters.get(b"boundary"):
        raise bad_request("Send the files as multipart/form-data, in fields named file.")
    if request.query_params:
        raise bad_request("Send options as form fields, not in the address.")
    _require_within(int(request.headers.get("content-length", 0)), server_limits)
    reader = _PartReader(folder, file_fields, option_fields, limits)
    chunks, size = request.stream(), 0
    try:
        parser = reader.parser(parameters[b"boundary"])
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALL_SECONDS):
            _require_within(size := size + len(chunk), server_limits)
            parser.write(chunk)
    except FormParserError:
        raise bad_request("The request is not valid multipart/form-data.") from None
    except TimeoutError:
        problem = f"Nothing arrived for {STALL_SECONDS} seconds. Send the files again."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, problem) from None
    finally:
        reader.close_file()
    if not reader.has_ended:
        raise bad_request("The request was cut short, or is not valid multipart/form-data.")
    if missing := [name for name in file_fields if name not in reader.form.files]:
        raise bad_request(f"No file was sent in the field named {missing[0]}.")
    return reader.form


def too_large(limits: ServerLimits) -> str:
    return f"That is over the limit of {limits.upload_mb:,} MB at a time. Send fewer files."


TOO_MANY = f"That is over the limit of {MAX_FILES:,} files at a time. Send fewer files."


def _require_within(size: int, limits: ServerLimits) -> None:
    if size > limits.upload_mb * MEGABYTE:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large(limits))


class _PartReader:
    def __init__(
        self,
        folder: Folder,
        file_fields: Collection[str],
        option_fields: Collection[str],
        limits: Limits,
    ) -> None:
        self.form = Form()
        self.has_ended = False
        self._folder, self._limits = folder, limits
        self._file_fields, self._option_fields = file_fields, option_fields
        self._file: BinaryIO | None = None
        self._begin_part()

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_part_begin": self._begin_part,
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_headers_finished": self._begin_content,
                "on_part_data": lambda data, start, end: self._add(data[start:end]),
                "on_part_end": self._end_part,
                "on_end": self._end,
            },
        )

    def close_file(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()

    def _begin_part(self) -> None:
        self._header, self._value = bytearray(), bytearray()
        self._disposition: dict[bytes, bytes] = {}
        self._size = self._reserved = 0

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            self._disposition = parse_options_header(bytes(self._value))[1]
        self._header, self._value = bytearray(), bytearray()

    def _begin_content(self) -> None:
        self._field = self._disposition.get(b"name", b"").decode(errors="replace")
        if self._field in self._option_fields:
            return
        if self._field not in self._file_fields:
            known = ", ".join([*self._file_fields, *self._option_fields])
            raise bad_request(f"A field is unknown. The fields are: {known}.")
        if b"filename" not in self._disposition:
            raise bad_request(f"The field {self._field} takes a file, not a path or an address.")
        if len(self.form.files.get(self._field, ())) == MAX_FILES:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_MANY)
        self._reserve(MEGABYTE)
        self._path: Path = self._folder.new_path()
        self._file = self._path.open("xb")

    def _add(self, data: bytes) -> None:
        self._size += len(data)
        if self._field in self._option_fields:
            if self._size > MAX_FIELD_BYTES:
                raise bad_request(f"The field {self._field} is over {MAX_FIELD_BYTES:,} bytes.")
            self._value += data
        elif self._file and self._limits.refusal_of_size(self._size):
            self.close_file()
            self._path.unlink()
            self._reserve(MEGABYTE)
        elif self._file:
            self._reserve(max(self._size, MEGABYTE))
            self._file.write(data)

    def _reserve(self, total: int) -> None:
        self._folder.reserve(total - self._reserved)
        self._reserved = total

    def _end_part(self) -> None:
        if self._field in self._option_fields:
            self.form.options[self._field] = self._value.decode(errors="replace")
            return
        self.close_file()
        sent_as = self._disposition[b"filename"]
        if sent_as or self._size:  # a form whose chooser was left empty sends neither
            content = self._limits.refusal_of_size(self._size) or self._path
            self.form.files.setdefault(self._field, []).append(Input(_name(sent_as), content))

    def _end(self) -> None:
        self.has_ended = True


def _name(sent_as: bytes) -> str:
    """Without any folders. Browsers and curl write a quotation mark as %22."""
    name = re.split(r"[/\\]", sent_as.decode(errors="replace"))[-1].replace("%22", '"')
    return "file" if name in ("", STDIN) else name[-MAX_NAME:]
