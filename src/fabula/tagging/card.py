"""The model card that `fabula train` saves with a model."""

from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.paper.cnn import CNNTagger
from fabula.tagging.training import Training

_OWN_TERMS = "The weights are derived from that table, and share whatever terms it has."
_ENCODER_TERMS = (
    " The model also holds a copy of Fabula's story encoder, under the terms on its card."
)
_WEAKNESSES = """\
- It reads English only, and counts words: it does not see their order, negation or irony.
- It repeats the habits and the bias of whoever tagged its training rows.
- A score is the chance that those people would have given the tag. Their tags are incomplete,
  so a tag can suit a story well and still score under 0.5.
- Tags with few training rows are seldom predicted, and their scores are the least certain."""
_CNN_WEAKNESSES = """\
- It reads English only, and only its commonest words, a few at a time.
- It repeats the habits and the bias of whoever tagged its training rows.
- A story's scores sum to 1. They rank its tags, and are not the chances of each.
- It has millions of weights, and so needs thousands of rows.
- If the held-out rows were a val split, they also chose its epoch, which flatters it a little."""


def model_card(training: Training, data: str, terms: str = _OWN_TERMS, notes: str = "") -> str:
    """Data, terms, measured quality and known weaknesses, as Markdown."""
    tagger = training.tagger
    weaknesses = _CNN_WEAKNESSES if isinstance(tagger, CNNTagger) else _WEAKNESSES
    terms += _ENCODER_TERMS * isinstance(tagger, EncoderTagger)
    return f"""\
# Fabula tagger

`{tagger!r}`: {len(tagger.classes_)} tags and {len(tagger.genres_)} genres.
Use it with `fabula tag --model FOLDER`.

## Data and terms

Trained on {training.rows:,} rows ({training.unlabelled:,} of them without tags) of {data}.
{terms}

## Quality

{_quality(training)}

## Known weaknesses

{weaknesses}
{notes}"""


def _quality(training: Training) -> str:
    if (quality := training.quality) is None:
        return "Not measured: the table had too few tagged rows to hold some out."
    rows = "\n".join(
        f"| {k} | {top['f1'].value:.1f} ({top['f1'].low:.1f} to {top['f1'].high:.1f}) "
        f"| {top['tag_recall'].value:.1f} | {top['tags_learned'].value:.0f} |"
        for k, top in quality.top.items()
    )
    refitted = " It was then trained again, with those rows." if training.refitted else ""
    return f"""\
Measured on {quality.stories:,} held-out rows.{refitted}

| Tags for each story | Micro-F1 (95% interval) | Tag recall | Tags learned |
| --- | --- | --- | --- |
{rows}

Among the top five, scores differ from hit rates by {quality.calibration_gap:.3f} on average."""
