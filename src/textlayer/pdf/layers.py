"""Optional content: the layers that a viewer leaves off, and most extractors read."""

from typing import Any

from pymupdf import mupdf

from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject

MAX_NESTING = 32  # of a visibility expression; a deeper one refers to itself


class Conditions:
    """Those that a document's pages put on their content."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._unconditional: set[int] = set()  # XObjects, which many pages may list
        self._off_in_properties = objects.once_per_dictionary(self._settle_properties)
        self._off_in_xobjects = objects.once_per_dictionary(self._settle_xobjects)

    def settle(self, page: PdfObject) -> bool:
        """Readies a page's conditions for MuPDF, and tells whether any of its content is off."""
        for annotation in objects.elements(objects.get(page, "Annots")):
            _is_off(self._document, objects.get(annotation, "OC"))
        resources = objects.resources_of(page)
        off = self._off_in_properties(objects.get(resources, "Properties"))
        return self._off_in_xobjects(objects.get(resources, "XObject")) or off

    def _settle_properties(self, properties: PdfObject) -> bool:
        # Not `any`, which would leave those after the first that is off unsettled.
        return sum(_is_off(self._document, each) for each in objects.values(properties)) > 0

    def _settle_xobjects(self, outermost: PdfObject) -> bool:
        off, pending = False, list(objects.values(outermost))
        visited: set[int] = set()
        while pending:
            number = mupdf.pdf_to_num(xobject := pending.pop())
            if number in self._unconditional or not objects.first_visit(xobject, visited):
                continue
            condition, own = objects.get(xobject, "OC"), objects.get(xobject, "Resources")
            if number and not (objects.exists(condition) or objects.exists(own)):
                self._unconditional.add(number)
                continue
            off |= _is_off(self._document, condition)
            off |= self._off_in_properties(objects.get(own, "Properties"))
            if objects.first_visit(own, visited):
                pending += objects.values(objects.get(own, "XObject"))
        return off


def _is_off(document: Any, condition: PdfObject) -> bool:
    """MuPDF ignores visibility expressions, so it would draw what viewers do not.

    Each membership dictionary is therefore worked out here, and turned, in memory, into a plain
    layer that is on or off.
    """
    if objects.name(condition, "Type") == "OCMD":
        state = "ON" if _is_met(document, condition) else "OFF"
        mupdf.pdf_dict_putp(condition, "Usage/View/ViewState", mupdf.pdf_new_name(state))
        mupdf.pdf_dict_puts(condition, "Type", mupdf.pdf_new_name("OCG"))
    return bool(mupdf.ll_pdf_is_ocg_hidden(document.m_internal, None, "View", condition.m_internal))


def _is_met(document: Any, membership: PdfObject) -> bool:
    if mupdf.pdf_is_array(expression := objects.get(membership, "VE")):
        return _holds(document, expression, MAX_NESTING)
    groups = objects.get(membership, "OCGs")
    listed = objects.elements(groups) if mupdf.pdf_is_array(groups) else [groups]
    on = [_holds(document, group, 0) for group in listed if mupdf.pdf_is_dict(group)]
    by_policy = {"AllOn": all(on), "AnyOff": not all(on), "AllOff": not any(on)}
    return not on or by_policy.get(objects.name(membership, "P"), any(on))


def _holds(document: Any, expression: PdfObject, depth: int) -> bool:
    if not mupdf.pdf_is_array(expression):
        return objects.name(expression, "Type") != "OCG" or not _is_off(document, expression)
    if not depth or mupdf.pdf_array_len(expression) < 2:
        return True
    operator, *operands = objects.elements(expression)
    values = (_holds(document, operand, depth - 1) for operand in operands)
    name = mupdf.pdf_to_name(operator)
    return not next(values) if name == "Not" else any(values) if name == "Or" else all(values)


def run_all_layers(page: Any, device: Any) -> None:
    """MuPDF hides no layer from a run that has no usage."""
    page = mupdf.pdf_page_from_fz_page(page)
    mupdf.pdf_run_page_contents_with_usage(page, device, mupdf.FzMatrix(), None, mupdf.FzCookie())
