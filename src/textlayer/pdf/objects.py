"""Short ways to read MuPDF's PDF objects. An absent object reads as an empty one."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pymupdf import mupdf

PdfObject = Any
T = TypeVar("T")


def get(obj: PdfObject, path: str) -> PdfObject:
    """The object at a path such as `Root/Names`."""
    return mupdf.pdf_dict_getp(obj, path)


def exists(obj: PdfObject) -> bool:
    return not mupdf.pdf_is_null(obj)


def name(obj: PdfObject, path: str) -> str:
    return readable(mupdf.pdf_to_name(get(obj, path)))


def text(obj: PdfObject, path: str) -> str:
    return readable(mupdf.pdf_to_text_string(get(obj, path)))


def elements(array: PdfObject) -> Iterator[PdfObject]:
    return (mupdf.pdf_array_get(array, i) for i in range(mupdf.pdf_array_len(array)))


def values(dictionary: PdfObject) -> Iterator[PdfObject]:
    return (mupdf.pdf_dict_get_val(dictionary, i) for i in range(mupdf.pdf_dict_len(dictionary)))


def first_visit(obj: PdfObject, visited: set[int]) -> bool:
    """Guards a walk against cycles, which only indirect objects can form."""
    number = mupdf.pdf_to_num(obj)
    if number in visited:
        return False
    if number:
        visited.add(number)
    return True


def resources_of(page: PdfObject) -> PdfObject:
    return mupdf.pdf_dict_get_inheritable(page, mupdf.PDF_ENUM_NAME_Resources)


def once_per_dictionary(work: Callable[[PdfObject], T]) -> Callable[[PdfObject], T]:
    """Some makers list all of a file's pictures in one dictionary, which every page shares."""
    known: dict[int, tuple[T, PdfObject]] = {}

    def remembered(dictionary: PdfObject) -> T:
        held = mupdf.pdf_resolve_indirect_chain(dictionary)  # so that its address is not used again
        if (address := held.m_internal_value()) not in known:
            known[address] = work(held), held
        return known[address][0]

    return remembered


def tree_entries(root: PdfObject, kind: str) -> Iterator[tuple[PdfObject, PdfObject]]:
    """The keys and values, in order, of a tree whose leaves are of `Names` or of `Nums`."""
    pending = [root]
    visited: set[int] = set()
    while pending:
        node = pending.pop()
        if first_visit(node, visited):
            pairs = list(elements(get(node, kind)))
            yield from zip(pairs[::2], pairs[1::2], strict=False)
            pending.extend(reversed(list(elements(get(node, "Kids")))))


def readable(string: str) -> str:
    """MuPDF hands over bytes that are not UTF-8 as lone surrogates, which no format can hold."""
    if string.isascii():
        return string
    return string.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
