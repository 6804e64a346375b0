"""Takes the markup out of Markdown, and leaves the text.

No Markdown parser is used: the output may as well be plain text, in which a parser would swallow
real words. Each pattern stops at its own opening mark, so that time stays linear.
"""

import html
import re
from collections.abc import Iterator

_TAGS = (
    "a|b|blockquote|body|br|caption|center|code|col|colgroup|del|details|div|em|figcaption|figure"
    "|font|h[1-6]|head|hr|html|i|img|ins|li|mark|meta|ol|p|pre|s|section|small|span|strong|sub"
    "|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul"
)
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
        (rf"</?(?:{_TAGS})(?:\s++[\w-]++=[^<>]*+|\s*+/?)>", " "),
        # What pymupdf4llm writes where a picture was.
        (r"==> picture \[\d+ x \d+\] intentionally omitted <==", ""),
        (r"----- (?:Start|End) of picture text -----", ""),
        (r"^ *+```[\w+-]*+ *+$", ""),
        (r"\\(?:begin|end)\{[a-z*]++\}|\\[a-zA-Z]{2,}+(?![\w.\\])", " "),  # LaTeX's commands
    )
]
_LAYOUT = re.compile(r"^[ \t>]*+(?:#++|[-+*](?= ))|[|*`~\\]|[-_=.:]{3,}+", re.MULTILINE)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")


def without_markup(text: str) -> str:
    """Drops tags, comments, images, link targets and base64. A form feed gets a line to itself."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n\f\n")
    for pattern, replacement in _REMOVALS:
        text = pattern.sub(replacement, text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def paragraphs(text: str) -> Iterator[str]:
    """Each block that has a letter or digit, on one line, less emphasis, rules and table bars."""
    blocks = re.split(r"\n[^\S\n]*+\n", text)
    flat = (" ".join(_LAYOUT.sub("", block).split()) for block in blocks)
    return (block for block in flat if any(map(str.isalnum, block)))
