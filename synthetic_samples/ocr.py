"""Builds scans with OCR layers, without an OCR engine."""

import pymupdf

from synthetic_samples.typeset import PROSE, prose, scan_of, write

INVISIBLE = 3  # the render mode

# The kind of text that OCR makes of PROSE when the scan is upside down.
UPSIDE_DOWN = (
    "‘KEME UDAIS UIY] SI PUR ‘YSOTY OY} PUIYEq WOOL dy} UI SABP O¢ 10J ydoy sI A10do1d ysoT "
    "‘peg] B UO SSOp Op Sk ‘dIJ [OALI] XIS JOpUN UAIP]IYD “96 $]SO UA} JO YOO B PUR ‘SUMOID Z] "
    "$]SO9 19491) 9]3uIs Y ‘1o3UO] I OYLUI Ud BOJ YSnoy) ‘soynutU Cp jnoge soye} SUISSOID 94) "
    "JOJUIM UT ‘9783 MOTIOA ay} Aq ananb prnoys sojoAdIq YIM sIasuasseg “19}e] INOY uv Jo "
    "JoyeNnb v soared] Aro JsIy ay} pure ‘sKepyoom UO UdAdS Je suodo do1jJO Mnoqrey oY"
)


def recognised(layer: str = PROSE, shown: str = PROSE, **options: object) -> pymupdf.Document:
    """A scan of some text, with a layer on it. `options` go to `write`."""
    document = scan_of(prose(shown), dpi=150)
    write(document[0], layer, **{"render_mode": INVISIBLE, **options})
    return document
