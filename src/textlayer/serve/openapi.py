"""The OpenAPI description of the routes for other programs."""

from typing import Any

from textlayer.config.profiles import Profile
from textlayer.model.errors import ErrorCode
from textlayer.model.findings import Action, Severity, Verdict
from textlayer.serve.guard import HEALTH
from textlayer.version import __version__

Json = dict[str, Any]

_TEXT, _NUMBER = {"type": "string"}, {"type": "integer"}
OPTIONS: dict[str, Json] = {
    "lang": _TEXT | {"description": "The languages that you expect, as in de or ru,en."},
    "profile": {"type": "string", "enum": list(Profile)},
    "pages": _TEXT | {"description": "Check only these pages, as in 1-3,7,10-."},
    "password": _TEXT | {"format": "password", "description": "For locked files."},
    "no_content": {"type": "boolean", "description": "Leave out the documents' text and metadata."},
}
_REFUSALS = {
    "400": "A field is missing, unknown or wrong.",
    "401": "The token is missing or wrong.",
    "403": "The Host or Origin is foreign.",
    "408": "The upload stalled.",
    "413": "The request is too large, or has too many files.",
    "503": "The server is full. Retry-After says when to try again.",
}


def description() -> Json:
    pdfs = _files("PDFs, ZIP archives or .eml messages.")
    outputs = _files("The text or Markdown made of each file, in the same order.")
    alive = _answer("The server is up.", _object(status=_TEXT, version=_TEXT))
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "textlayer",
            "version": __version__,
            "license": {"name": "AGPL-3.0-or-later", "identifier": "AGPL-3.0-or-later"},
        },
        "security": [{}, {"token": []}],
        "paths": {
            "/api/check": _post("check", "Check whether the text can be trusted.", file=pdfs),
            "/api/verify": _post(
                "verify", "Check a converter's output.", file=_files("PDFs."), output=outputs
            ),
            HEALTH: {"get": {"operationId": "health", "security": [], "responses": {"200": alive}}},
        },
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": _schemas(),
        },
    }


def _schemas() -> Json:
    """The fields that most callers need. Further ones are allowed."""
    verdict = {"type": "string", "enum": list(Verdict)}
    report = _object(
        path=_TEXT,
        verdict=verdict,
        error={"type": ["string", "null"]},
        error_code={"enum": [*ErrorCode, None]},
        page_count=_NUMBER,
        findings=_list_of("Finding"),
        pages=_list_of("Page"),
        members=_list_of("Report"),
    )
    return {
        "Report": report | {"description": "docs/report.schema.json describes every field."},
        "Page": _object(
            number=_NUMBER,
            verdict=verdict,
            action={"type": "string", "enum": list(Action)},
            findings=_list_of("Finding"),
        ),
        "Finding": _object(
            rule=_TEXT, severity={"type": "string", "enum": list(Severity)}, message=_TEXT
        ),
    }


def _post(name: str, summary: str, **files: Json) -> Json:
    form = {"type": "object", "required": list(files), "properties": files | OPTIONS}
    reports = _answer("A report for each file, whatever its verdict.", _list_of("Report"))
    refusals = {code: _answer(why, _object(error=_TEXT)) for code, why in _REFUSALS.items()}
    operation = {
        "operationId": name,
        "summary": summary,
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": form}}},
        "responses": {"200": reports, **refusals},
    }
    return {"post": operation}


def _files(meaning: str) -> Json:
    return {"type": "array", "items": _TEXT | {"format": "binary"}, "description": meaning}


def _answer(meaning: str, schema: Json) -> Json:
    return {"description": meaning, "content": {"application/json": {"schema": schema}}}


def _object(**properties: Json) -> Json:
    return {"type": "object", "required": list(properties), "properties": properties}


def _list_of(name: str) -> Json:
    return {"type": "array", "items": {"$ref": f"#/components/schemas/{name}"}}
