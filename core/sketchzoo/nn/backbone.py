"""A frozen public network, which timm fetches by name and which no model stores."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import adaptive_avg_pool2d, interpolate

from sketchzoo.errors import InputError, ModelError, UnknownNameError
from sketchzoo.files import cache_folder

Pictures = NDArray[np.uint8]
UNTRAINED = "test_"
MAPS, FIXED = 4, 224
AT_A_TIME = {"cpu": 8, "cuda": 256}


@cache
def public_network(
    name: str, size: int, device: torch.device, dtype: torch.dtype, maps: int = 0
) -> Any:
    """With `maps`, it gives so many of its first feature maps.

    Only timm's tiny networks for tests, named `test_...`, may have no weights.
    """
    import timm

    # Checking the name also keeps out those with which timm would fetch a stranger's config.
    if not timm.is_model(name):
        raise UnknownNameError("backbone", name, timm.list_pretrained())
    fixed = timm.get_pretrained_cfg_value(name.partition(".")[0], "fixed_input_size")
    try:
        with torch.random.fork_rng(), torch.inference_mode(False):
            torch.manual_seed(0)
            options: dict[str, Any] = {"img_size": size} if fixed else {}
            if fixed and name.startswith(UNTRAINED):
                options["patch_size"] = size // 6
            if maps:
                options |= {"features_only": True, "out_indices": (*range(maps),)}
            network: Any = timm.create_model(name, not name.startswith(UNTRAINED), **options)
            network = network.requires_grad_(False).eval().to(device, dtype)
    except (AssertionError, IndexError) as error:
        raise ModelError(f"the backbone {name} cannot be built like this ({error})") from None
    except Exception as error:  # the Hub's client has errors of many types
        cause = " ".join(str(error).split())[:200]
        raise ModelError(
            f"cannot fetch the backbone {name} ({cause}); it needs the Hugging Face Hub once"
        ) from error
    for module in network.modules():
        if device.type == "cpu" and hasattr(module, "fused_attn"):
            module.fused_attn = False  # for so few tokens, plain products are faster
    return network


@dataclass(frozen=True)
class Backbone:
    """With `layers`, the tokens of those blocks of a vision Transformer. Without, any logits."""

    name: str
    layers: tuple[int, ...]
    grid: int
    device: torch.device
    dtype: torch.dtype

    def __call__(self, pictures: Pictures) -> Tensor:
        """[pictures, size, size, 3] to [pictures, 1 + grid², layers × width].

        The class token comes first, and then the means of the patches' in each cell of the grid.
        """
        network = public_network(self.name, pictures.shape[1], self.device, self.dtype)
        mean, deviation = (
            torch.tensor(network.pretrained_cfg[key], device=self.device) for key in ("mean", "std")
        )
        found = []
        with torch.no_grad(), torch.autocast(self.device.type, enabled=False):
            for some in torch.from_numpy(pictures).split(AT_A_TIME.get(self.device.type, 8)):
                x = ((some.to(self.device) / 255 - mean) / deviation).permute(0, 3, 1, 2)
                x = x.to(self.dtype)
                found.append(self._tokens(network, x) if self.layers else network(x)[:, None])
        return torch.cat(found)

    def _tokens(self, network: Any, x: Tensor) -> Tensor:
        try:
            layers = network.forward_intermediates(
                x, [*self.layers], True, norm=True, stop_early=True, intermediates_only=True
            )
            maps, first = (torch.cat(each, axis) for each, axis in zip(zip(*layers), (1, 2)))  # noqa: B905
        except (AssertionError, AttributeError, TypeError, ValueError) as error:
            raise ModelError(
                f"{self.name} has no tokens in the blocks {self.layers} ({error}); "
                "expected a vision Transformer with a class token"
            ) from None
        cells = adaptive_avg_pool2d(maps, self.grid).flatten(2).mT
        return torch.cat([first[:, :1], cells], dim=1)

    def remembered(self, pictures: Pictures) -> Tensor:
        """The same through a cache on disk, for the pictures of datasets."""
        if self.name.startswith(UNTRAINED):
            return self(pictures)
        mine = repr((self.name, self.layers, self.grid, self.dtype)).encode()
        keys = [hashlib.sha256(mine + picture.tobytes()).digest() for picture in pictures]
        path = cache_folder() / "features-1.sqlite"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=60)) as store, store:
                store.execute("CREATE TABLE IF NOT EXISTS features (key BLOB UNIQUE, value BLOB)")
                query = "SELECT value FROM features WHERE key = ?"
                values = [(store.execute(query, [key]).fetchone() or [b""])[0] for key in keys]
                if missing := [at for at, value in enumerate(values) if not value]:
                    for at, row in zip(missing, self(pictures[missing]).cpu(), strict=True):
                        values[at] = row.contiguous().view(torch.uint8).numpy().tobytes()
                    new = [(keys[at], values[at]) for at in missing]
                    store.executemany("INSERT OR IGNORE INTO features VALUES (?, ?)", new)
        except (OSError, sqlite3.Error) as error:
            advice = "delete it, or set SKETCHZOO_CACHE to a folder that you can write to"
            raise InputError(f"cannot use the cache ({error}); {advice}", str(path)) from None
        flat = torch.frombuffer(bytearray().join(values), dtype=self.dtype)
        return flat.view(len(keys), 1 + self.grid**2, -1).to(self.device)


def feature_maps(name: str, picture: Tensor) -> list[Tensor]:
    """The first maps of pictures from 0 to 1, with gradients. A network that takes one size alone
    sees them squeezed to a square."""
    import timm

    size = 0
    if timm.is_model(name) and timm.get_pretrained_cfg_value(
        name.partition(".")[0], "fixed_input_size"
    ):
        picture = interpolate(picture, size := FIXED, mode="bilinear")
    network = public_network(name, size, picture.device, torch.float32, MAPS)
    mean, deviation = (
        picture.new_tensor(network.pretrained_cfg[key])[:, None, None] for key in ("mean", "std")
    )
    maps = network(((picture - mean) / deviation).contiguous(memory_format=torch.channels_last))
    last = getattr(network, "output_fmt", None) == "NHWC"
    return [each.movedim(3, 1) if last else each for each in maps]
