"""Sentence encoders as taggers, from a CSV to JSON Lines: `encoder_peers.py MODEL CSV OUTPUT`.

MODEL is `minilm`, or the folder of a model2vec model. Each ranks Fabula's tags by cosine.
"""

import csv
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import orjson

Embed = Callable[[list[str]], np.ndarray]

_VOCABULARY = Path(__file__).parents[1] / "src/fabula/data/vocabulary.csv"
_BATCH = 32


def minilm() -> Embed:
    """all-MiniLM-L6-v2 in 8 bits, on all cores, in batches of like length."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    session = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model_quantized.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.enable_truncation(256)
    tokenizer.enable_padding()

    def embed(texts: list[str]) -> np.ndarray:
        vectors = np.empty((len(texts), 384), np.float32)
        order = np.argsort([len(text) for text in texts])
        for rows in np.array_split(order, len(texts) // _BATCH + 1):
            encoded = tokenizer.encode_batch([texts[row] for row in rows])
            ids, mask = np.array([(e.ids, e.attention_mask) for e in encoded]).swapaxes(0, 1)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors[rows] = (session.run(None, inputs)[0] * mask[:, :, None]).sum(1)
        return vectors

    return embed


def model2vec(folder: Path) -> Embed:
    """A static model, which is first distilled from all-MiniLM-L6-v2 if the folder has none."""
    if not folder.exists():
        from model2vec.distill import distill

        distill("sentence-transformers/all-MiniLM-L6-v2", pca_dims=256).save_pretrained(folder)
    from model2vec import StaticModel

    return StaticModel.from_pretrained(folder).encode


def cosines(embed: Embed, texts: list[str], names: list[str]) -> np.ndarray:
    """Texts and names are each centred on their own mean, which helps the peers greatly."""
    stories, tags = (_unit(embed(some)) for some in (texts, names))
    return _unit(stories - stories.mean(0)) @ _unit(tags - tags.mean(0)).T


def main(model: str, table: str, output: str) -> None:
    import polars as pl

    with _VOCABULARY.open() as file:
        names = [row["tag"] for row in csv.DictReader(file)]
    rows = pl.read_csv(table, infer_schema=False)
    embed = minilm() if model == "minilm" else model2vec(Path(model))
    scores = cosines(embed, rows["description"].to_list(), names)
    top = np.argpartition(-scores, 5, axis=1)[:, :5]
    found = zip(rows["id"], top.tolist(), np.take_along_axis(scores, top, 1).tolist(), strict=True)
    with Path(output).open("wb") as file:
        for id, columns, values in found:
            tags = [{"tag": names[c], "score": v} for c, v in zip(columns, values, strict=True)]
            file.write(orjson.dumps({"id": id, "tags": tags}) + b"\n")


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)


if __name__ == "__main__":
    main(*sys.argv[1:])
