"""How well a model tells content from debris.

    python benchmarks/conversions/second_opinion.py OUTPUTS URL MODEL

OUTPUTS is a folder of .txt files. Each gives a sample as it is, and once garbled by script.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from textlayer import SecondOpinion
from textlayer.comparison.compare import SAMPLE_CHARACTERS
from textlayer.conversions.second_opinion import is_debris
from textlayer.model.errors import UnreadableError

DOCUMENTS = 15
GARBLINGS = (
    lambda text: "".join(chr(ord(c) + 3) if c.isalpha() else c for c in text),
    lambda text: "".join(f"(cid:{ord(c)})" for c in text),
    lambda text: "".join(random.Random(0).sample(text, len(text))),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("outputs", type=Path)
    parser.add_argument("url")
    parser.add_argument("model")
    arguments = parser.parse_args()
    server = SecondOpinion(arguments.url, arguments.model)
    texts = (
        " ".join(p.read_text("utf-8").split()) for p in sorted(arguments.outputs.glob("*.txt"))
    )
    middles = [text[len(text) // 2 :] for text in texts if len(text) > 2 * SAMPLE_CHARACTERS]
    answers = Counter()
    for index, text in enumerate(middles[:DOCUMENTS]):
        garbled = GARBLINGS[index % len(GARBLINGS)](text[:SAMPLE_CHARACTERS])
        for truth, sample in (("content", text), ("garbled", garbled)):
            try:
                answer = "DEBRIS" if is_debris(sample[:SAMPLE_CHARACTERS], server) else "CONTENT"
            except UnreadableError as error:
                answer = str(error)
            answers[truth, answer] += 1
    for (truth, answer), count in sorted(answers.items()):
        print(f"{truth}: {count} x {answer}")


if __name__ == "__main__":
    main()
