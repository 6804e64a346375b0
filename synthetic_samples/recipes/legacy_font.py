from synthetic_samples.lettering import (
    Pen,
)


def faulty() -> bytes:
    """Devanagari shapes on the codes that Kruti Dev gives them."""
    pen = Pen("devanagari", dict(zip("कीमतसदनहबलऔरपावेैंज", "dherlnugcyvjikosSat", strict=True)))
    pen.write("कीमत नहीं बदलती और पहली नाव सात बजे के बाद है")
    return pen.renamed("KrutiDev010")


def sound() -> bytes:
    """The same name on a font whose map is sound."""
    pen = Pen("devanagari")
    pen.write("कीमत नहीं बदलती और पहली नाव सात बजे के बाद है")
    return pen.renamed("KrutiDev010")
