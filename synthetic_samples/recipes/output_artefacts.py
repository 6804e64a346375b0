import pymupdf

from synthetic_samples.typeset import PROSE, prose

OUTPUT = PROSE.replace("e", "(cid:72)")
SOUND_OUTPUT = f"{PROSE} The timetable once came out as (cid:55)(cid:75)."


def faulty() -> pymupdf.Document:
    return prose()


def sound() -> pymupdf.Document:
    return prose(SOUND_OUTPUT)
