"""Takes the markup out of Markdown, and leaves the text.

No Markdown parser is used: the output may as well be plain text, in which a parser would swallow
real words. Each pattern stops at its own opening mark, so that time stays linear.
"""

import html
import re
from collections.abc import Iterator
from unicodedata import lookup

_TAGS = (
    "a|b|blockquote|body|br|caption|center|code|col|colgroup|del|details|div|em|figcaption|figure"
    "|font|h[1-6]|head|hr|html|i|img|ins|li|mark|meta|ol|p|pre|s|section|small|span|strong|sub"
    "|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul"
)
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega"
)
# The commands of LaTeX that print their own name.
_OPERATORS = "(?:arc)?(?:sin|cos|tan|cot)h?|arg|deg|det|dim|exp|gcd|inf|lim|ln|log|max|min|mod|sup"
_TARGET = r"\((?:[^()\n]|\([^()\n]*+\))*+\)"
_WRAPPED_BASE64 = r"(?:[A-Za-z0-9+/]{60,}+\n)++[A-Za-z0-9+/]*+={0,2}(?=$|[)\"'])"

_REMOVALS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\A\s*+---\n(?=[\w-]+:)(?:(?:[\w-]++:.*+|[ \t-].*+)\n){1,60}?---$", ""),  # front matter
        (rf"data:[\w/+.-]++;base64,(?:{_WRAPPED_BASE64}|[A-Za-z0-9+/=]*+)", ""),
        (rf"^{_WRAPPED_BASE64}", ""),
        (r"(?<![A-Za-z0-9+/])(?=[A-Za-z+/]*+\d)[A-Za-z0-9+/]{200,}+={0,2}", ""),
        (r"<!--(?:[^<-]|<(?!!--)|-(?!->))*+-->", ""),
        (rf"!\[[^\[\]]*+\](?:{_TARGET}|\[[^\[\]\n]*+\])", ""),
        # (cid:12) after a bracket is an artefact, not a link's target.
        (rf"\[([^\[\]\n]*+)\](?!\(cid:){_TARGET}", r"\1"),
        (r"^\[[^\[\]\n]++\]: *+(?:<?(?:https?:|\.?/)\S*+|\S+\.(?:png|jpe?g|svg)|<>)?$", ""),
        # A picture's description, as language models mark it.
        (r"<img>[^<>]*+</img>|\[(?i:image|picture|photo)(?: description)?:[^\[\]]*+\]", ""),
        # The kinds and places of blocks, as layout models write them.
        (r"<\|ref\|>[a-z_]++<\|/ref\|>|<\|det\|>[^<>\n]*+<\|/det\|>", " "),
        (r"<(?:\|/?\w++\||loc_\d++|/?(?:doctag|otsl|text|page_\w++)|[eflux]cel|[cr]hed|nl)>", " "),
        (rf"</?(?i:{_TAGS})(?:\s++[\w-]++=[^<>]*+|\s*+/?)>", " "),
        # What pymupdf4llm writes where a picture was.
        (r"==> picture \[\d+ x \d+\] intentionally omitted <==", ""),
        (r"----- (?:Start|End) of picture text -----", ""),
        (r"^ *+```[\w+-]*+ *+$", ""),
        (r"\\[,;!](?=\d)", " "),  # LaTeX's thin spaces
        (r"\}\{", "} {"),  # the two numbers of a fraction
        (rf"\\({_OPERATORS})(?![a-zA-Z.\\])", r" \1 "),
        (r"\\(?:begin|end)\{[a-z*]++\}|\\[a-zA-Z]{2,}+(?![^\W\d_]|\.\w)", " "),  # its commands
    )
]
_GREEK_COMMAND = re.compile(rf"\\(?:var)?((?i:{_GREEK}))(?![a-zA-Z])")
_ORDERED_LIST = re.compile(r"<ol\b(?:[^<]|<(?!/?[ou]l\b))*+", re.IGNORECASE)
_ITEM = re.compile(r"<li\b[^<>]*+>\s*+(?!\d)", re.IGNORECASE)
_LAYOUT = re.compile(r"^[ \t>]*+(?:#++|[-+*](?= ))|[|*`~\\]|[-_=.:]{3,}+", re.MULTILINE)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")


def without_markup(text: str) -> str:
    """Drops tags, comments, images, link targets and base64. A form feed gets a line to itself."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n\f\n")
    text = _GREEK_COMMAND.sub(_greek_letter, text)
    text = _ORDERED_LIST.sub(lambda items: _ITEM.sub("\n1. ", items[0]), text)
    for pattern, replacement in _REMOVALS:
        text = pattern.sub(replacement, text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _greek_letter(command: re.Match[str]) -> str:
    name = command[1].upper().replace("LAMBDA", "LAMDA")  # as Unicode spells it
    return lookup(f"GREEK {'SMALL' if command[1].islower() else 'CAPITAL'} LETTER {name}")


def paragraphs(text: str) -> Iterator[str]:
    """Each block that has a letter or digit, on one line, less emphasis, rules and table bars."""
    blocks = re.split(r"\n[^\S\n]*+\n", text)
    flat = (" ".join(_LAYOUT.sub("", block).split()) for block in blocks)
    return (block for block in flat if any(map(str.isalnum, block)))
