"""Rebuild the line classifier: `python recipes/lines.py SCRIPTS --without LABELLED`.

SCRIPTS is a folder of screenplays as plain text. In those that are cleanly indented, a line's
column gives its role. Excerpts of these model-labelled scripts are laid out again in the many
ways that scripts come, and the classifier learns to get the roles back. No label by a person is
read, and no script that is also in LABELLED.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from line_layouts import Line, lay_out
from numpy.typing import NDArray
from safetensors.numpy import save

from fabula.compiled import kernel
from fabula.files import write_atomically
from fabula.readers.layout.clues import CLUE_SLOTS, Clues, habit_clues, own_clues
from fabula.readers.layout.lines import Lines, above, below, lexicon, slots_of
from fabula.readers.layout.measuring import WORD_SLOTS
from fabula.readers.layout.reading import prepare, told_rows
from fabula.readers.layout.roles import (
    Role,
    Scores,
    add_scores,
    all_but,
    best_roles,
    ground_scores,
)
from fabula.readers.layout.rows import Case, Mask, Rows, Sign
from fabula.readers.layout.weights import WEIGHTS_FILE
from fabula.readers.layout.wording import Phrase

EXCERPT_LINES = (6, 12, 25, 60, 150, 400, 400, 800)
LEARNING_RATE = 0.08
LEANING_SCALE = 5
CLEAN_SHARE = 0.96


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", type=Path)
    parser.add_argument("--without", type=Path, required=True, help="a folder of scripts")
    parser.add_argument("--excerpts", type=int, default=64_000)
    arguments = parser.parse_args()
    labelled = map(label_by_columns, read_scripts(arguments.scripts, arguments.without))
    scripts = [script for script in labelled if script]
    print(f"{len(scripts)} clean scripts, {sum(map(len, scripts)):,} lines")
    leanings = learn_leanings(scripts)
    lexicon()[:, 0] = leanings  # the excerpts are to be measured with the new ones
    pairs = learn_pairs(scripts, arguments.excerpts)
    with write_atomically(WEIGHTS_FILE) as stream:
        stream.write(save({"leanings": leanings, "pairs": pairs.astype(np.float16)}))


def read_scripts(folder: Path, without: Path) -> Iterator[Lines]:
    def read(path: Path) -> Lines:
        return Lines.of(path.read_text("utf-8", "replace"))

    def sentences(lines: Lines) -> set[int]:
        return set(lines["name"][lines["words"] > 6].tolist())

    held_out = set().union(*(sentences(read(path)) for path in without.glob("*.txt")))
    for lines in map(read, sorted(folder.glob("*.txt"))):
        if len(sentences(lines) & held_out) < 50:
            yield prepare(lines)[0]


def label_by_columns(lines: Lines) -> list[Line]:
    """The script's lines with their roles, or none if its columns do not explain nearly all."""
    rows = told_rows(lines)
    indents, touches = rows["indent"], rows["gap"] == 0
    leads = (rows["case"] == Case.CAPITALS) & below(touches) & (below(indents) < indents)
    is_aside = rows["opening"] == Sign.OPEN
    spoken, wide = indents[above(leads) & ~is_aside], rows["width"] > 50
    if len(spoken) < 200 or not wide.any():
        return []
    action, dialogue = np.bincount(indents[wide]).argmax(), np.bincount(spoken).argmax()
    if dialogue < action + 5:
        return []
    is_cue = leads & (indents > dialogue + 3) & ~is_aside & (rows["phrase"] == Phrase.NONE)
    is_cue &= below(is_aside | (abs(indents - dialogue) <= 1))
    is_known = np.isin(rows["name"], rows["name"][is_cue])
    roles = list(roles_by_columns(rows, is_cue, is_known, action, dialogue))
    at_margin = np.count_nonzero((indents <= action + 1) | (rows["phrase"] > 0))
    explained = at_margin + sum(role not in (None, Role.ACTION) for role in roles)
    if explained < CLEAN_SHARE * len(roles):
        return []
    texts, indents = Lines(lines.data, rows).texts(), np.maximum(indents - action, 0)
    return list(map(Line, texts, indents.tolist(), rows["gap"].tolist(), roles))


def roles_by_columns(
    rows: Rows, is_cue: Mask, is_known: Mask, action: int, dialogue: int
) -> Iterator[Role | None]:
    """None where the columns leave doubt. `is_known` marks lines that are a speaker's name."""
    role, depth = None, 0
    fields = rows[["indent", "gap", "opening", "closing", "brackets", "phrase"]].tolist()
    for index, (indent, gap, opening, closing, brackets, phrase) in enumerate(fields):
        in_speech = role not in (None, Role.ACTION)
        is_bracketed = depth > 0 or opening == Sign.OPEN
        depth = max(depth + brackets, 0) if in_speech else 0
        if indent <= action + 1 or phrase in (Phrase.HEADING, Phrase.TRANSITION):
            role = Role.ACTION
        elif is_cue[index]:
            role, depth = Role.CUE, 0
        elif in_speech and gap <= 0 and is_bracketed and (depth or closing == Sign.CLOSE):
            role = Role.PARENTHETICAL
        elif in_speech and abs(indent - dialogue) <= 1:
            role = Role.DIALOGUE
        elif role != Role.ACTION or is_known[index]:
            role = None  # what else follows action is a title, a sign or a letter, and stays action
        yield role


def learn_leanings(scripts: list[list[Line]]) -> NDArray[np.int8]:
    """Naive Bayes, smoothed so that a rare word, such as a name, leans neither way."""
    counts = np.zeros((2, WORD_SLOTS))
    for side, role in enumerate((Role.ACTION, Role.DIALOGUE)):
        uses: Counter[str] = Counter()
        for script in scripts:
            text = " ".join([line.text for line in script if line.role == role])
            uses.update(re.findall(r"[a-z]+", text.lower()))
        slots = slots_of(uses)
        np.add.at(counts[side], slots, list(uses.values()))
    shares = counts / counts.sum(axis=1, keepdims=True) + 1e-5
    return np.round(LEANING_SCALE * np.log(shares[1] / shares[0])).astype(np.int8)


def learn_pairs(scripts: list[list[Line]], excerpts: int) -> Scores:
    """AdaGrad on the likelihood of both readings, one excerpt at a time."""
    random = Random(0)
    pairs = np.zeros((CLUE_SLOTS, 16), np.float32)
    squares = np.full_like(pairs, 0.1)
    for done in range(excerpts):
        script, length = random.choice(scripts), random.choice(EXCERPT_LINES)
        start = random.randrange(max(len(script) - length, 1))
        text, roles = lay_out(script[start : start + length], random)
        if not text.strip():
            continue
        rows = told_rows(prepare(Lines.of(text))[0])
        wrong = np.array([0 if role is None else all_but(role) for role in roles])
        truth = ground_scores(wrong[rows["number"] - 1])
        clues, groups = own_clues(rows)
        scores = ground_scores(rows["barred"])
        add_scores(clues, pairs, scores)
        first = gradient(scores, truth)
        habits = habit_clues(groups, best_roles(scores))
        add_scores(habits, pairs, scores)
        second = gradient(scores, truth)
        rate = LEARNING_RATE * min(1, 2 - 2 * done / excerpts)
        ascend(clues, first / 2 + second, rate, pairs, squares)
        ascend(habits, second, rate, pairs, squares)
    return pairs


def gradient(scores: Scores, truth: Scores) -> NDArray[np.float64]:
    """Labels count for much but not for all, so that a wrong one cannot pull without bound."""
    trusted = scores + np.maximum(truth, -12)
    return marginals(np.exp(trusted, dtype=float)) - marginals(np.exp(scores, dtype=float))


@kernel
def marginals(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    """The chance of each pair of roles at each line, by the forward and backward passes."""
    forward = np.zeros((len(odds) + 1, 4))
    forward[0, 0] = 1
    for i in range(len(odds)):
        for pair in range(16):
            forward[i + 1, pair % 4] += forward[i, pair // 4] * odds[i, pair]
        scale(forward[i + 1])
    backward = np.zeros_like(forward)
    backward[-1] = 1
    chances = np.empty_like(odds)
    for i in range(len(odds) - 1, -1, -1):
        for pair in range(16):
            onward = odds[i, pair] * backward[i + 1, pair % 4]
            backward[i, pair // 4] += onward
            chances[i, pair] = forward[i, pair // 4] * onward
        scale(backward[i])
        scale(chances[i])
    return chances


@kernel
def scale(chances: NDArray[np.float64]) -> None:
    factor = 1 / (chances.sum() + 1e-300)
    for i in range(len(chances)):
        chances[i] *= factor


@kernel
def ascend(
    clues: Clues, slopes: NDArray[np.float64], rate: float, pairs: Scores, squares: Scores
) -> None:
    for i in range(len(clues)):
        for pair in range(16):
            slope = slopes[i, pair]
            if abs(slope) > 1e-3:
                for slot in clues[i]:
                    squares[slot, pair] += slope * slope
                    pairs[slot, pair] += rate * slope / np.sqrt(squares[slot, pair])


if __name__ == "__main__":
    main()
