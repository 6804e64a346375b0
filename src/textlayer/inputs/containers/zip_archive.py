"""The files in a ZIP archive."""

import io
import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile, ZipInfo

from textlayer.inputs.containers.entry import PIECE_BYTES, Entry
from textlayer.model.errors import LOCKED, ErrorCode, UnreadableError, locked

# The numbers are those of PKWARE's APPNOTE.TXT.
_ENCRYPTED_FLAG, _UTF8_FLAG = 1, 1 << 11
_DEFLATE64 = 9
_UNICODE_PATH_FIELD = 0x7075
_LOCAL_HEADER = struct.Struct("<26xHH")  # it ends in the lengths of the two fields after it
_PACKED_PIECE_BYTES = 4096  # Deflate64 can make over 100 MB of them
# macOS writes UTF-8 without saying so, and Windows the OEM code page of its language.
_NAME_ENCODINGS = "utf-8 cp850 cp852 cp857 cp866 cp737 cp720 cp862 cp874 cp932 cp949 gb18030 big5"


def zip_entries(file: BinaryIO, password: str | None) -> list[Entry]:
    try:
        archive = ZipFile(file)
    except (BadZipFile, NotImplementedError, OSError, ValueError) as error:
        raise UnreadableError(
            "the ZIP archive is truncated or damaged: download it or ask for it again",
            ErrorCode.TRUNCATED,
        ) from error
    infos = archive.infolist()
    files = [
        (name, info)
        for name, info in zip(_names(infos), infos, strict=True)
        if info.file_size or not name.endswith(("/", "\\"))
    ]
    entries = [
        Entry(name, partial(_pieces, archive, file, info, password), info.file_size)
        for name, info in files
    ]
    if files and all(info.flag_bits & _ENCRYPTED_FLAG or not info.file_size for _, info in files):
        _require_password(max(entries, key=lambda entry: entry.stated_size))
    return entries


def _require_password(entry: Entry) -> None:
    """So that a locked archive is one error, and not one for each of its files."""
    try:
        next(entry.pieces(), None)
    except UnreadableError as error:
        if error.cause.code in LOCKED:
            raise


def _pieces(
    archive: ZipFile, file: BinaryIO, info: ZipInfo, password: str | None
) -> Iterator[bytes]:
    is_encrypted = info.flag_bits & _ENCRYPTED_FLAG
    if is_encrypted and not password:
        raise locked(password)
    try:
        if is_encrypted:
            yield from _decrypted(file, info, password)
        elif info.compress_type == _DEFLATE64:
            yield from _inflated64(file, info)
        else:
            with archive.open(info) as member:
                yield from iter(partial(member.read, PIECE_BYTES), b"")
    except UnreadableError:
        raise
    except NotImplementedError as error:
        raise UnreadableError(
            "it is packed in a way that textlayer cannot read: unpack it, and check the file",
            ErrorCode.OTHER_FORMAT,
        ) from error
    except Exception as error:  # each decompressor has errors of its own
        raise UnreadableError("it is damaged inside the archive", ErrorCode.DAMAGED) from error


def _inflated64(file: BinaryIO, info: ZipInfo) -> Iterator[bytes]:
    """`zipfile` lacks it, and stream-unzip 0.0.101 gets some sound files wrong."""
    from inflate64 import Inflater

    file.seek(info.header_offset)
    file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), io.SEEK_CUR)
    inflater, checksum = Inflater(), 0
    for left in range(info.compress_size, 0, -_PACKED_PIECE_BYTES):
        if piece := inflater.inflate(file.read(min(left, _PACKED_PIECE_BYTES))):
            checksum = zlib.crc32(piece, checksum)
            yield piece
    if checksum != info.CRC:
        raise BadZipFile


def _decrypted(file: BinaryIO, info: ZipInfo, password: str | None) -> Iterator[bytes]:
    """`zipfile` lacks AES, and takes a second a megabyte over the older cipher."""
    from stream_unzip import IncorrectPasswordError, UnsupportedFeatureError, stream_unzip

    file.seek(info.header_offset)
    packed = iter(partial(file.read, PIECE_BYTES), b"")
    key = password.encode(errors="surrogateescape") if password else None
    try:
        _, _, pieces = next(stream_unzip(packed, key, PIECE_BYTES))
        yield from pieces
    except IncorrectPasswordError:
        raise locked(password) from None
    except UnsupportedFeatureError as error:
        raise NotImplementedError from error


def _names(infos: Sequence[ZipInfo]) -> list[str]:
    """One computer wrote them all, so the names that state no encoding are judged together."""
    names = [_unicode_name(info) for info in infos]
    unstated = [_raw_name(info) for info, name in zip(infos, names, strict=True) if name is None]
    encoding = _encoding_of(b"\n".join(unstated)) if unstated else ""
    return [
        _raw_name(info).decode(encoding, "replace") if name is None else name
        for info, name in zip(infos, names, strict=True)
    ]


def _encoding_of(names: bytes) -> str:
    import chardet

    found = chardet.detect(
        names, include_encodings=_NAME_ENCODINGS.split(), no_match_encoding="cp850"
    )
    return found["encoding"] or "cp850"


def _raw_name(info: ZipInfo) -> bytes:
    return info.orig_filename.encode("cp437")  # which is how `zipfile` decoded it


def _unicode_name(info: ZipInfo) -> str | None:
    if info.flag_bits & _UTF8_FLAG:
        return info.filename
    extra = info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        # The checksum shows that the file was not renamed by a program that ignores this field.
        if kind == _UNICODE_PATH_FIELD and field.startswith(
            struct.pack("<BL", 1, zlib.crc32(_raw_name(info)))
        ):
            return field[5:].decode(errors="replace")
    return info.filename if info.orig_filename.isascii() else None
