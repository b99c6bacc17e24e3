"""From the trained model to the tagger that ships."""

import numpy as np
import torch
from distillation import WIDTH
from model import TAGS, Model
from network import SCALE, bags_of, lengths_of
from scripts import Translation
from torch.nn.functional import normalize, pad

from fabula.encoder.model import Encoder, Weights, name_key
from fabula.tagging.choosing import ALIKE, EXCLUDES
from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.head import CueList, Cues, Head
from fabula.tagging.naming import implications
from fabula.tagging.vocabulary import vocabulary
from fabula.text.vocabulary import FIRST_ID

_SLOPE, _LIFT = 0.9, 1.1
"""From the logit that a labeller lists a tag to the logit that a viewer agrees with it."""
_FLOOR, _GRAVE_FLOOR = 0.8, 0.9
_GRAVE = {
    *("murder", "assassin", "assassination", "horror", "gory", "torture", "cannibalism", "war"),
    *("terrorism", "psychopath", "suicide", "deadly game", "gangsters", "street gangs"),
    *("domestic abuse", "child abuse", "sexual violence", "human trafficking", "home invasion"),
    *("true crime", "crime thriller", "sexuality", "steamy", "sex work", "infidelity"),
    *("drug trade", "addiction", "cannabis"),
}
"""These, and the tags that imply them, do harm if wrong. No children's story gets one."""
_ALIKE = 0.55
_REFERENCES = 512


@torch.no_grad()
def tagger_of(
    model: Model, translations: list[Translation], blurbs: list[str], prior: np.ndarray
) -> EncoderTagger:
    """`blurbs` give the reference stories, and `prior` each tag's share of stories."""
    encoder, tags = _encoder(model, translations), vocabulary()
    names = [each.tag for each in tags]
    weights = encoder.encode_names(names, [""] * TAGS).T.copy()
    scales = torch.stack([each.scales.weights for each in (model, *translations)]).numpy().copy()
    scales[:, :, 1] *= 5 * _SLOPE
    scales[:, 0, :3] += np.log(_SLOPE), 0, np.log(_SLOPE)
    scales[:, 0, 1] += _LIFT
    cues = CueList(model.cue_terms, model.cue_tags, model.cue_weights.exp().numpy())

    tagger = EncoderTagger()
    tagger.classes_, tagger.genres_ = np.array(names, object), np.array([], object)
    tagger.kinds_ = np.array([each.kind for each in tags], object)
    tagger.prior_ = prior.astype(np.float32)
    grave = np.array([not _GRAVE.isdisjoint([each.tag, *each.implies]) for each in tags])
    tagger.floors = np.where(grave, _GRAVE_FLOOR, _FLOOR).astype(np.float32)
    tagger.overlaps = _overlaps(torch.from_numpy(weights[:-1].T))
    tagger.overlaps[names.index("children's story"), grave] = EXCLUDES
    bags, words = bags_of(model.terms, blurbs[:: len(blurbs) // _REFERENCES][:_REFERENCES])
    reference = model.read(bags, lengths_of(words, "prose")).numpy()
    tagger.use(encoder, Head(weights, scales, Cues.of(encoder.terms.size, cues)), reference)
    return tagger


def _encoder(model: Model, translations: list[Translation]) -> Encoder:
    """The network's constant factors, and its centre, are folded into its matrices."""
    table, reader, namer = model.rows.table, model.reader, model.namer
    scales = np.abs(table).max(1).clip(1e-12) / 127
    of_directions = SCALE * reader.hidden.weight.T[:WIDTH]
    of_lengths = reader.hidden.weight.T[WIDTH:] - reader.centre @ of_directions
    by_five = pad(torch.ones(WIDTH), (0, 1), value=5 * _SLOPE)  # a bias is learned in fifths
    name_output = [namer.output.weight.T / SCALE, namer.linear.weight.T, namer.linear.bias[None]]
    known = "\n".join(map(name_key, model.names[: model.known]))
    return Encoder(
        Weights(
            words=np.frombuffer(model.terms.words, np.uint8),
            phrases=model.terms.phrases,
            personal_names=model.terms.names,
            rows=np.rint(table / scales[:, None]).astype(np.int8),
            scales=scales * (np.abs(table).any(1) & (np.arange(len(table)) > FIRST_ID)),
            hidden=torch.cat([of_directions, of_lengths]).numpy(),
            output=torch.cat([reader.output.weight.T / SCALE, -reader.centre]).numpy(),
            translations=torch.stack([each.matrix() for each in translations]).numpy(),
            name_hidden=torch.cat([SCALE * namer.hidden.weight.T, namer.hidden.bias[None]]).numpy(),
            name_output=(torch.cat(name_output) * by_five).numpy(),
            known_names=np.frombuffer(known.encode(), np.uint8),
            known_offsets=(model.offsets[: model.known] * by_five).half().numpy(),
        )
    )


def _overlaps(vectors: torch.Tensor) -> np.ndarray:
    """Two tags are alike if their vectors are, or if both are kinds of documentary."""
    directions, implied = normalize(vectors - vectors.mean(0)), implications(vocabulary())
    factual = np.array(["documentary" in each.implies for each in vocabulary()])
    alike = (directions @ directions.T > _ALIKE).numpy() | np.outer(factual, factual)
    alike &= ~np.eye(TAGS, dtype=bool)
    return np.where(implied | implied.T, implied, alike * np.uint8(ALIKE))
