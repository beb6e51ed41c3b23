"""The training loop. It saves as it goes, and a run that is started again goes on from there."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, cast

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

log = logging.getLogger(__name__)

_PIECE_PACE = 0.12  # at the full rate, the vectors of rare pieces lose what pretraining taught
_VECTORS = ("body.pieces", "body.positions", "body.embeddings")
_SAVE_SECONDS = 180
_REPORT_SECONDS = 20


class Batches(Protocol):
    """Gives the batch of any step, as something with a `to(device)` method."""

    @property
    def seed(self) -> int: ...

    def __getitem__(self, step: int, /) -> Any: ...


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float  # for the pretrained weights
    new_rate: float  # for all other weights


def best_device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    torch.set_float32_matmul_precision("high")
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan anew for every length
    return torch.device("cuda")


def fit(
    network: nn.Module,
    batches: Batches,
    schedule: Schedule,
    checkpoint: Path,
    losses: Callable[[Any, Any], dict[str, Tensor]],
) -> None:
    device = next(network.parameters()).device
    optimizer = _optimizer(network, schedule)
    rates = [group["lr"] for group in optimizer.param_groups]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, device)
        network.load_state_dict(saved["network"])
        done = saved["step"]
        if "optimizer" in saved:
            optimizer.load_state_dict(saved["optimizer"])
    on_gpu = device.type == "cuda"
    steps = range(done, schedule.steps)
    dataset = cast("Dataset[Any]", batches)
    loader = DataLoader(dataset, None, sampler=steps, num_workers=4 * on_gpu, pin_memory=on_gpu)
    network.train()
    saved_at = reported_at = time.monotonic()
    for step, batch in zip(steps, loader, strict=True):
        torch.manual_seed(batches.seed * 1_000_003 + step)
        progress = (step + 0.5) / schedule.steps
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(progress / 0.06, (1 - progress) / 0.94)
        parts = losses(network, batch.to(device))
        torch.autograd.backward(torch.stack(list(parts.values())).sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        now = time.monotonic()
        if now - reported_at > _REPORT_SECONDS:
            report = ", ".join(f"{name} {loss.item():.3f}" for name, loss in parts.items())
            log.info("%s: step %d of %d; %s", checkpoint.stem, step + 1, schedule.steps, report)
            reported_at = now
        finished = step + 1 == schedule.steps
        if finished or now - saved_at > _SAVE_SECONDS:
            state = {"network": network.state_dict(), "step": step + 1}
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                state if finished else state | {"optimizer": optimizer.state_dict()}, partial
            )
            partial.replace(checkpoint)
            saved_at = now


def _optimizer(network: nn.Module, schedule: Schedule) -> torch.optim.AdamW:
    groups: dict[tuple[float, float], list[torch.nn.Parameter]] = {}
    for name, weights in network.named_parameters():
        rate = schedule.rate if name.startswith("body.") else schedule.new_rate
        # Decay would wear away the vectors of pieces that the training text seldom uses.
        decays = weights.ndim > 1 and not name.startswith(_VECTORS)
        if name.startswith(("body.pieces", "endings")):
            rate *= _PIECE_PACE
        groups.setdefault((rate, 0.05 * decays), []).append(weights)
    return torch.optim.AdamW(
        [{"params": p, "lr": rate, "weight_decay": decay} for (rate, decay), p in groups.items()],
        betas=(0.9, 0.98),
        eps=1e-6,
        fused=True,
    )
