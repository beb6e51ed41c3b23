"""The extractors by name. Each is imported only when it is chosen."""

from __future__ import annotations

import hashlib
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.errors import KgbuildError

if TYPE_CHECKING:
    from kgbuild.extract.tuples import Extractor

TAGGER = "tagger.onnx"
CALIBRATION = "ensemble.json"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def load_extractor(name: str | None, model: Path, verify: bool) -> Extractor:
    if name is None:
        return lambda trees: ([] for _ in trees)
    if name == "generateie":
        from kgbuild.extract.generateie import generateie

        return lambda trees: (list(generateie(tree)) for tree in trees)

    from kgbuild.extract.ensemble import Ensemble, load_calibration
    from kgbuild.extract.ssd_rl.entailment import EntailmentModel
    from kgbuild.extract.ssd_rl.extractor import SsdRl
    from kgbuild.extract.ssd_rl.tagger import Tagger

    tagger, verifier = Tagger(model), EntailmentModel() if verify else None
    if name == "ssd-rl":
        return SsdRl(tagger, verifier)
    return Ensemble(tagger, load_calibration(model), verifier)


def extractor_version(name: str | None, model: Path, verify: bool) -> str:
    """Changes with the files that the extractor reads."""
    if name in ("generateie", None):
        return str(name)
    files = [tagger_file(model), *model.glob(CALIBRATION)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    return f"{name} {verify} {digest.hexdigest()}"


def tagger_file(model: Path) -> Path:
    if not (model / TAGGER).is_file():
        raise no_tagger(model)
    return model / TAGGER


def no_tagger(model: Path) -> KgbuildError:
    command = f"kgbuild train ssd-rl TEXTS --model {model} --out {model}"
    remedy = f"train one with `{command}`, or use --extractor generateie"
    return KgbuildError(f"{model} has no tagger for its encoder; {remedy}")
