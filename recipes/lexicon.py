"""Rebuild Fabula's emotion lexicon: `python recipes/lexicon.py MPST.csv`.

The seeds and their inflections keep their labels. A classifier learns from them, on the word
vectors of `words.py`, and labels the other English words. MPST's train and val synopses tell only
which words are often names: no tag is read, and nothing of any other lexicon.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import GroupKFold, cross_val_predict

from fabula.emotion.lexicon import EMOTIONS, SHIPPED
from fabula.files import write_atomically
from fabula.readers.tables.columns import Columns
from fabula.tagging.corpus import read_corpus
from fabula.tagging.learning.bags import VECTORS_FILE
from fabula.text.batch import Texts
from fabula.text.wordlists import english_words

SEEDS = Path(__file__).with_name("emotion_seeds.txt")
REVIEWED = 5000
"""The seeds were written with these commonest words in view, so the rest of them are neutral."""
THRESHOLD = 0.5
NAME_SHARE, OPENING_SHARE, NAME_TEXTS = 0.25, 0.8, 3
GIVEN_NAMES = set("bliss charity faith grace harmony honor hope joy mercy patience".split())

Labels = dict[str, frozenset[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mpst", type=Path)
    corpus = read_corpus(parser.parse_args().mpst, Columns())
    words = english_words().decode().split()
    seeded, stems = read_seeds()
    known = dict.fromkeys(words[:REVIEWED], frozenset[str]()) | seeded
    labels = spread(known, stems, words) | known
    names = GIVEN_NAMES | often_names(corpus.where(corpus.splits != "test").texts)
    groups = defaultdict(list)
    for word, emotions in sorted(labels.items()):
        if emotions:
            groups[" ".join([*sorted(emotions), *["name"] * (word in names)])].append(word)
    with write_atomically(SHIPPED) as stream:
        stream.writelines(f"{key}\t{' '.join(groups[key])}\n".encode() for key in sorted(groups))
    print(f"{sum(map(len, groups.values())):,} word forms, from {len(set(stems.values())):,} seeds")


def read_seeds() -> tuple[Labels, dict[str, str]]:
    """The emotions of each seed and inflection, and the seed that each comes from."""
    listed, emotions = {}, frozenset[str]()
    for line in SEEDS.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            emotions = frozenset(line.strip("[]").split())
        elif not line.startswith("#"):
            listed |= dict.fromkeys(line.split(), emotions)
    stems = {form: seed for seed in listed if seed[0] != "=" for form in inflections(seed)}
    stems |= {seed.lstrip("="): seed for seed in listed}
    real = set(english_words().decode().split())
    # Rules make non-words too ("angrying"), which do no harm unless a short one is a name.
    kept = {
        form: seed
        for form, seed in stems.items()
        if form in real or len(form) > 5 or form == seed.lstrip("=")
    }
    return {form: listed[seed] for form, seed in kept.items()}, kept


def inflections(word: str) -> Iterator[str]:
    """The regular forms in -s, -ed, -ing and -ly of a word that is not one of them itself."""
    if word.endswith(("ing", "ly")) or re.search("[^e]ed$|[^su]s$", word):
        return
    if re.search("[^aeiou]y$", word):
        yield from (word[:-1] + "ies", word[:-1] + "ied", word + "ing", word[:-1] + "ily")
        return
    yield word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
    yield (
        word[:-1] + "y" if word.endswith("le") else word + ("ally" if word.endswith("ic") else "ly")
    )
    stems = [word.removesuffix("e")]
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", word):  # robbed; threatened or kidnapped
        stems = [word + word[-1], *stems * (len(re.findall("[aeiou]+", word)) > 1)]
    for stem in stems:
        yield from (stem + "ed", (word if word.endswith("ee") else stem) + "ing")


def spread(known: Labels, stems: dict[str, str], words: list[str]) -> Labels:
    """Label the other words by kernel ridge regression on the known ones."""
    vectors = load_file(VECTORS_FILE)["vectors"].astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    rows = [i for i, word in enumerate(words) if word in known]
    true = np.array([[name in known[words[i]] for name in EMOTIONS] for i in rows], np.float32)
    model = KernelRidge(alpha=0.3, kernel="rbf", gamma=1.5)
    families = [stems.get(words[i], words[i]).lstrip("=")[:4] for i in rows]
    unseen = cross_val_predict(model, vectors[rows], true, groups=families, cv=GroupKFold(5))
    report(true > 0, unseen >= THRESHOLD)

    model.fit(vectors[rows], true)
    scores = np.vstack([model.predict(part) for part in np.array_split(vectors, 16)])
    labels = {
        word: frozenset(np.array(EMOTIONS)[row >= THRESHOLD].tolist())
        for word, row in zip(words, scores, strict=True)
        if word not in known and len(word) > 3
    }
    for word in sorted(labels, key=len):  # an inflection feels as its stem does
        labels |= {
            form: labels[word] for form in inflections(word) if form in labels and labels[word]
        }
    return labels


def report(true: NDArray[np.bool_], predicted: NDArray[np.bool_]) -> None:
    precision, recall, *_ = precision_recall_fscore_support(true, predicted, average="micro")
    print(f"On held-out families of seeds: precision {precision:.2f}, recall {recall:.2f}")


def often_names(texts: Texts) -> set[str]:
    """The words that have a capital in mid-sentence in many of the texts that use them, or in
    most of those that open a sentence with them."""
    uses, named, opening, both = (Counter[str]() for _ in range(4))
    for text in texts:
        within = {word.lower() for word in re.findall(r"[a-z,] ([A-Z][a-z]+)", text)}
        first = {word.lower() for word in re.findall(r"[.!?] ([A-Z][a-z]+)", text)}
        uses.update(set(re.findall("[a-z]+", text.lower())))
        named.update(within)
        opening.update(first)
        both.update(within & first)
    return {
        word
        for word, count in named.items()
        if count >= max(NAME_TEXTS, NAME_SHARE * uses[word])
        or both[word] >= max(NAME_TEXTS, OPENING_SHARE * opening[word])
    }


if __name__ == "__main__":
    main()
