"""Optional content: the layers that a viewer leaves off, and most extractors read."""

from typing import Any

from pymupdf import mupdf

from textlayer.pdf import objects
from textlayer.pdf.objects import PdfObject

MAX_NESTING = 32  # of a visibility expression; a deeper one refers to itself


class Layers:
    """The conditions on a document's content.

    MuPDF ignores visibility expressions and misreads some policies, so it draws what viewers do
    not. Each membership dictionary is therefore worked out here, and replaced in memory by a
    plain layer that is on or off.
    """

    def __init__(self, document: Any) -> None:
        self._document = document

    def settle(self, page: PdfObject) -> bool:
        """Call it before a page is run. Tells whether some of its content may be off."""
        resources = mupdf.pdf_dict_get_inheritable(page, mupdf.PDF_ENUM_NAME_Resources)
        for annotation in objects.elements(objects.get(page, "Annots")):
            self._is_off(objects.get(annotation, "OC"))
        hides, visited, pending = False, set[int](), [resources]
        while pending:
            if objects.first_visit(resources := pending.pop(), visited):
                conditions, inner = self._contents_of(resources, visited)
                hides |= sum(map(self._is_off, conditions)) > 0  # each must be settled
                pending += inner
        return hides

    def _contents_of(
        self, resources: PdfObject, visited: set[int]
    ) -> tuple[list[PdfObject], list[PdfObject]]:
        """The conditions in a resource dictionary, and the resources of its forms."""
        xobjects = objects.values(objects.get(resources, "XObject"))
        new = [each for each in xobjects if objects.first_visit(each, visited)]
        conditions = [*objects.values(objects.get(resources, "Properties"))]
        conditions += (objects.get(each, "OC") for each in new)
        return conditions, [objects.get(each, "Resources") for each in new]

    def _is_off(self, condition: PdfObject) -> bool:
        if objects.name(condition, "Type") == "OCMD":
            state = "ON" if self._is_met(condition) else "OFF"
            mupdf.pdf_dict_putp(condition, "Usage/View/ViewState", mupdf.pdf_new_name(state))
            mupdf.pdf_dict_puts(condition, "Type", mupdf.pdf_new_name("OCG"))
        return bool(
            mupdf.ll_pdf_is_ocg_hidden(
                self._document.m_internal, None, "View", condition.m_internal
            )
        )

    def _is_met(self, membership: PdfObject) -> bool:
        if mupdf.pdf_is_array(expression := objects.get(membership, "VE")):
            return self._holds(expression, MAX_NESTING)
        groups = objects.get(membership, "OCGs")
        listed = objects.elements(groups) if mupdf.pdf_is_array(groups) else [groups]
        on = [self._is_on(group) for group in listed if mupdf.pdf_is_dict(group)]
        by_policy = {"AllOn": all(on), "AnyOff": not all(on), "AllOff": not any(on)}
        return not on or by_policy.get(objects.name(membership, "P"), any(on))

    def _holds(self, expression: PdfObject, depth: int) -> bool:
        if not mupdf.pdf_is_array(expression):
            return self._is_on(expression)
        if not depth or mupdf.pdf_array_len(expression) < 2:
            return True
        operator, *operands = objects.elements(expression)
        values = (self._holds(operand, depth - 1) for operand in operands)
        name = mupdf.pdf_to_name(operator)
        return not next(values) if name == "Not" else any(values) if name == "Or" else all(values)

    def _is_on(self, group: PdfObject) -> bool:
        return objects.name(group, "Type") != "OCG" or not self._is_off(group)


def run_all_layers(page: Any, device: Any) -> None:
    """MuPDF hides no layer from a run that has no usage."""
    page = mupdf.pdf_page_from_fz_page(page)
    mupdf.pdf_run_page_contents_with_usage(page, device, mupdf.FzMatrix(), None, mupdf.FzCookie())
