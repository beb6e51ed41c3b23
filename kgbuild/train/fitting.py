"""The training loop of every network. A run that is started again goes on from its checkpoints."""

import gzip
import hashlib
import pickle
import random
import time
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from kgbuild.annotate.heads import Arrays
from kgbuild.atomic import replacing
from kgbuild.batching import by_weight

T = TypeVar("T")
Tensors = dict[str, Tensor]  # a batch, a network's outputs, or its losses

_TYPES = {"b": np.bool_, "i": np.int64, "f": np.float32}
_PIECE_PACE = 0.12  # at the full rate, the vectors of rare pieces lose what pretraining taught
_VECTORS = ("body.pieces", "body.positions", "body.embeddings")
_SAVE_SECONDS = 180


def tensors(arrays: Arrays) -> Tensors:
    return {name: torch.from_numpy(a.astype(_TYPES[a.dtype.kind])) for name, a in arrays.items()}


def shuffled(
    examples: Sequence[T],
    epochs: int,
    seed: int,
    size: int,
    weight: Callable[[T], int] = lambda _: 1,
    length: Callable[[T], int] = lambda _: 0,
) -> list[list[T]]:
    """The examples of each step. They have one length, and together weigh about `size`."""
    chance, steps = random.Random(seed), []
    for _ in range(epochs):
        alike = groupby(sorted(examples, key=lambda e: (length(e), chance.random())), length)
        epoch = [step for _, group in alike for step in by_weight(group, weight, size)]
        steps += chance.sample(epoch, len(epoch))
    return steps


def work_folder(out: Path, *inputs: object) -> Path:
    """It is named after a run's inputs, so that only the same run goes on from its files."""
    digest = hashlib.sha256()
    for part in inputs:
        digest.update(part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode())
    return out / "work" / digest.hexdigest()[:12]


def kept(path: Path, make: Callable[..., T], *arguments: object) -> T:
    """What an earlier run left in the file, or else what `make` gives now."""
    if not path.exists():
        made = make(*arguments)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as new, gzip.open(new, "wb", compresslevel=1) as file:
            pickle.dump(made, file)
    with gzip.open(path) as file:
        return cast(T, pickle.load(file))


def fit(
    network: nn.Module,
    losses: Callable[[Tensors], Tensors],
    steps: Sequence[Any],
    batch_of: Callable[[Any], Tensors],
    checkpoint: Path,
    seed: int,
    rate: float,
    body_rate: float = 0,
) -> None:
    """Train on the GPU, if there is one. `body_rate` is for the pretrained `network.body`."""
    if on_gpu := torch.cuda.is_available():
        torch.set_float32_matmul_precision("high")
        torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan anew for every length
    device = "cuda" if on_gpu else "cpu"
    optimizer, done = _optimizer(network.to(device).train(), rate, body_rate), 0
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        network.load_state_dict(saved["network"])
        if (done := saved["step"]) < len(steps):
            optimizer.load_state_dict(saved["optimizer"])
    rest: Any = steps[done:]
    loader = DataLoader(rest, None, collate_fn=batch_of, num_workers=4 * on_gpu, pin_memory=on_gpu)
    bar, saved_at = tqdm(loader, checkpoint.stem, mininterval=10), time.monotonic()
    for step, batch in enumerate(bar, done):
        torch.manual_seed(seed * 1_000_003 + step)
        progress = (step + 0.5) / len(steps)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / 0.06, (1 - progress) / 0.94)
        parts = losses({name: each.to(device, non_blocking=True) for name, each in batch.items()})
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            bar.set_postfix({name: loss.item() for name, loss in parts.items()}, refresh=False)
        if (finished := step + 1 == len(steps)) or time.monotonic() - saved_at > _SAVE_SECONDS:
            state = {} if finished else {"optimizer": optimizer.state_dict()}
            with replacing(checkpoint) as new:
                torch.save(state | {"network": network.state_dict(), "step": step + 1}, new)
            saved_at = time.monotonic()


def _optimizer(network: nn.Module, rate: float, body_rate: float) -> torch.optim.AdamW:
    groups: dict[tuple[float, float], list[Tensor]] = {}
    for name, weights in network.named_parameters():
        peak = body_rate if name.startswith("body.") else rate
        peak *= _PIECE_PACE if name.startswith(("body.pieces", "endings")) else 1
        # Decay would wear away the vectors of pieces that the training text seldom uses.
        decays = weights.ndim > 1 and not name.startswith(_VECTORS)
        groups.setdefault((peak, 0.05 * decays), []).append(weights)
    settings = [{"params": p, "peak": r, "weight_decay": d} for (r, d), p in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), eps=1e-6, fused=True)
