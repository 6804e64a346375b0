from textlayer.model.findings import Action, Blame
from textlayer.model.preflight import Topic
from textlayer.rules._rule import Rule

# measure/extraction.py makes its findings, from those of the rules about a converter's output.
RULE = Rule(
    name="extractor-fault",
    summary="The extractor that you named does not give what the page shows.",
    why="It crashes on the page, or loses, garbles, reverses or runs together its text, or "
    "changes its numbers. The file is not at fault. It is checked only with `--extractor`.",
    remedy="Use another extractor for these pages: `--extractor all` compares those that are "
    "installed. OCR is not needed.",
    action=Action.REVIEW,
    blame=Blame.EXTRACTOR,
    topic=Topic.CHARACTERS,
    ask_for=None,
)
