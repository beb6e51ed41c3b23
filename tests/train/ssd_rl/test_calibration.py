import math
import random

import pytest

from kgbuild.extract.ensemble import Ensemble
from kgbuild.train.ssd_rl.calibration import Case, fit_weights


def test_the_labels_set_the_level_and_carb_the_order():
    chance = random.Random(0)

    def cases(count, bias, slope):
        for doubt in (chance.random() for _ in range(count)):
            right = chance.random() < 1 / (1 + math.exp(slope * doubt - bias))
            yield Case(None, {"bias": 1.0, "doubt": doubt}, right)

    ensemble = Ensemble(None, fit_weights([*cases(2000, 0.5, 1)], [*cases(2000, 3, 4)]))
    assert ensemble.probability(None, {"bias": 1.0}) == pytest.approx(0.95, abs=0.03)
    assert ensemble.probability(None, {"bias": 1.0, "doubt": 0.75}) == pytest.approx(0.5, abs=0.05)
