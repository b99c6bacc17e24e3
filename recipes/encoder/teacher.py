"""The open transformers that the encoder learns from, in ONNX Runtime, with a cache on disk."""

import hashlib
import uuid
from collections import defaultdict
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime
from transformers import AutoTokenizer

LARGE = "all-mpnet-base-v2"
SMALL = "all-MiniLM-L6-v2"

_MOST_TOKENS = 192
_BATCH_TOKENS = 384
_CHECKPOINT = 4000


class Teacher:
    """Embeds texts on one core. A run that is stopped goes on from its last checkpoint."""

    def __init__(self, name: str, cache: Path) -> None:
        self.name = f"sentence-transformers/{name}"
        self.folder = cache / name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.known = {}
        for file in sorted(self.folder.glob("*.npz")):
            with np.load(file) as part:
                self.known.update(zip(part["keys"].tolist(), part["vectors"], strict=True))

    def embed(self, texts: list[str]) -> np.ndarray:
        """A unit vector for each text."""
        missing = [text for text in dict.fromkeys(texts) if _key(text) not in self.known]
        for start in range(0, len(missing), _CHECKPOINT):
            part = missing[start : start + _CHECKPOINT]
            keys, vectors = list(map(_key, part)), self._compute(part).astype(np.float16)
            draft = self.folder / f"{uuid.uuid4().hex}.draft"
            with draft.open("wb") as stream:
                np.savez(stream, keys=np.array(keys), vectors=vectors)
            draft.rename(draft.with_suffix(".npz"))
            self.known.update(zip(keys, vectors, strict=True))
            print(f"{self.name}: {start + len(part):,} of {len(missing):,}", flush=True)
        return np.array([self.known[_key(text)] for text in texts], np.float32)

    def _compute(self, texts: list[str]) -> np.ndarray:
        tokenizer = AutoTokenizer.from_pretrained(self.name)
        pieces = tokenizer(texts, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
        by_length = defaultdict(list)  # so that no batch needs padding
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        vectors = {}
        for length, rows in by_length.items():
            for batch in np.array_split(rows, len(rows) * length // _BATCH_TOKENS + 1):
                ids = np.array([pieces[row] for row in batch])
                vectors.update(zip(batch, self._session.run(None, {"ids": ids})[0], strict=True))
        matrix = np.array([vectors[row] for row in range(len(texts))])
        return matrix / np.linalg.norm(matrix, axis=1, keepdims=True)

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        file = self.folder / "model.onnx"
        if not file.exists():
            _export(self.name, file)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        return onnxruntime.InferenceSession(file, options)


def _export(name: str, file: Path) -> None:
    """Save a model with mean pooling, and with its products in 8-bit integers."""
    import onnx
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModel

    class Pooled(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = AutoModel.from_pretrained(name)

        def forward(self, ids: torch.Tensor) -> torch.Tensor:
            return self.model(input_ids=ids).last_hidden_state.mean(1)

    exact = file.with_name("exact.onnx")
    torch.onnx.export(
        Pooled().eval(),
        (torch.tensor([[0, 100, 200, 300, 2]] * 2),),
        exact,
        input_names=["ids"],
        dynamic_axes={"ids": {0: "texts", 1: "tokens"}},
        dynamo=False,
    )
    # A layer's last product meets outliers, which 8 bits cannot hold.
    names = [node.name for node in onnx.load(exact).graph.node]
    last = [name for name in names if "/output/dense/" in name and "attention" not in name]
    quantize_dynamic(
        exact,
        file,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,
        nodes_to_exclude=last,
    )
    exact.unlink()


def _key(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
