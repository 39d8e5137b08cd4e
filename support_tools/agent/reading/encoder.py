"""The sentence encoder: a small model that gives sentences of like meaning like vectors."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]

FILES = TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
LONGEST = 64
"""Tokens of a sentence that are read."""

# Both libraries report their use unless they are told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# The hub's client would print its retries and progress among our log lines, which say what came of it.
os.environ.setdefault("HF_HUB_VERBOSITY", "error")
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


class Encoder:
    def __init__(self, name: str, *, download: bool) -> None:
        """`name` is a folder, or a name on the Hugging Face hub."""
        import onnxruntime  # These take most of a second to import.
        from tokenizers import Tokenizer, Truncation

        tokenizer_file, weights_file = (_find(name, file, download) for file in FILES)
        tokenizer = Tokenizer.from_file(tokenizer_file)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=LONGEST)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # More would only spin, at the cost of other shoppers' turns.
        self._tokenizer = tokenizer.compile()
        self._session = onnxruntime.InferenceSession(weights_file, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def encode(self, sentence: str) -> Vector:
        """Of length 1. Sentences go one at a time, because a quantised model's answer depends on its whole batch."""
        ids = np.array([self._tokenizer.encode(sentence).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, {name: given[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)


def _find(name: str, file: str, download: bool) -> str:
    if (folder := Path(name).expanduser()).is_dir():
        return str(folder / file)
    from huggingface_hub import hf_hub_download

    return hf_hub_download(name, file, token=False, local_files_only=not download)
