"""The loop and the batches that all the trainers share."""

from collections import Counter

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from kgbuild.train import fitting  # noqa: E402


def trained(checkpoint, seed=0, stop=None):
    """The weights, and the steps that it took to get them."""
    torch.manual_seed(0)
    network, taken = torch.nn.Sequential(torch.nn.Dropout(), torch.nn.Linear(8, 1)), []

    def batch_of(step):
        if step == stop:
            raise KeyboardInterrupt
        taken.append(step)
        return fitting.tensors({"given": np.random.default_rng(step).random((4, 8))})

    def losses(batch):
        return {"square": network(batch["given"]).square().mean()}

    fitting.fit(network, losses, range(10), batch_of, checkpoint, seed, 0.1)
    return network[1].weight.tolist(), taken


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    whole, _ = trained(tmp_path / "whole.pt")
    monkeypatch.setattr(fitting, "_SAVE_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path / "parts.pt", stop=7)
    assert trained(tmp_path / "parts.pt") == (whole, [7, 8, 9])
    assert trained(tmp_path / "parts.pt") == (whole, [])
    assert trained(tmp_path / "other.pt", seed=1)[0] != whole


def test_each_epoch_has_every_example_once_in_steps_of_one_length():
    words = [letter * length for letter in "abcde" for length in (1, 2, 3)]
    steps = fitting.shuffled(words, 2, 0, 2, length=len)
    assert Counter(word for step in steps for word in step) == dict.fromkeys(words, 2)
    assert all(len(step) <= 2 and len({*map(len, step)}) == 1 for step in steps)
    assert steps == fitting.shuffled(words, 2, 0, 2, length=len)
    assert steps != fitting.shuffled(words, 2, 1, 2, length=len)


def test_other_labels_get_another_work_folder(tmp_path):
    labels = np.zeros(5000)
    first = fitting.work_folder(tmp_path, "recipe", labels)
    assert fitting.work_folder(tmp_path, "recipe", labels.copy()) == first
    labels[2500] = 1
    assert fitting.work_folder(tmp_path, "recipe", labels) != first
