"""Vectors for the names of classes, from the word table of a public language model."""

import re
import zlib
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from sketchzoo.errors import ModelError

WORDS = "sentence-transformers/all-MiniLM-L6-v2"
TABLE = "embeddings.word_embeddings.weight"
WIDTH = 384


def word_vectors(names: Sequence[str], repository: str | None) -> Tensor:
    """[names, width]: unit vectors, less the names' mean. With no repository, they are arbitrary.

    The repository holds a BERT-like model. A name is the mean of its word pieces.
    """
    if repository is None:
        seeds = [torch.Generator().manual_seed(zlib.crc32(name.encode())) for name in names]
        return normalize(torch.stack([torch.randn(WIDTH, generator=seed) for seed in seeds]))
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    try:
        with open(hf_hub_download(repository, "vocab.txt"), encoding="utf-8") as file:  # noqa: PTH123
            number = {piece.rstrip("\n"): place for place, piece in enumerate(file)}
        with safe_open(hf_hub_download(repository, "model.safetensors"), "pt") as weights:
            table = weights.get_tensor(TABLE).float()
    except Exception as error:  # the Hub's client has errors of many types
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"cannot fetch the word vectors of {repository} ({cause})") from error
    vectors = torch.stack([table[_pieces(name, number)].mean(dim=0) for name in names])
    return normalize(vectors - vectors.mean(dim=0) * (len(names) > 1))


def _pieces(name: str, number: dict[str, int]) -> list[int]:
    """Each word is cut into the longest pieces that the vocabulary has, as WordPiece does."""
    found = []
    for word in re.findall(r"[^\W_]+", name.lower()):
        prefix = ""
        while word:
            end = next((n for n in range(len(word), 0, -1) if prefix + word[:n] in number), 1)
            found.append(number.get(prefix + word[:end], 0))
            word, prefix = word[end:], "##"
    return found or [0]
