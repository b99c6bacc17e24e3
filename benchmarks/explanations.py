"""Does deleting the evidence of MPST's model lower a score more than deleting other sentences?

For each of the top five tags of 1,000 test synopses, the sentences are really deleted and the
rest is tagged again.
"""

import random

import numpy as np
from common import parser_with_mpst, print_table, read_mpst

import fabula
from fabula.tagging.models import mpst
from fabula.text.sentences import split_sentences

FILMS = 1000


def main() -> None:
    texts = list(read_mpst(parser_with_mpst(__doc__).parse_args().mpst).split("test").texts)[:FILMS]
    model, generator = mpst(), random.Random(0)
    columns = {name: i for i, name in enumerate(model.classes_)}
    drops = []
    for text, result in zip(
        texts, fabula.tag(texts, 5, threshold=0, explain=True, model=model), strict=True
    ):
        sentences = split_sentences(text)
        for tag, score, evidence in result.tags:
            others = [sentence for sentence in sentences if sentence not in evidence]
            if len(others) <= len(evidence):
                continue
            at_random = generator.sample(others, len(evidence))
            longest = sorted(others, key=len, reverse=True)[: len(evidence)]
            kept = [
                " ".join(sentence for sentence in sentences if sentence not in deleted)
                for deleted in (evidence, at_random, longest)
            ]
            drops.append(score - model.predict_proba(kept)[:, columns[tag]])
    falls = np.array(drops)
    names = ["The evidence", "As many others, at random", "As many others, the longest"]
    rows = [
        [name, f"{fall.mean():.3f}", f"{(falls[:, 0] > fall).mean():.1%}" if i else ""]
        for i, (name, fall) in enumerate(zip(names, falls.T, strict=True))
    ]
    print_table([f"Deleted ({len(falls):,} tags)", "Mean fall", "The evidence's is greater"], rows)


if __name__ == "__main__":
    main()
