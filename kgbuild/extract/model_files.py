"""Names the models that the extractors read, and finds the tagger in a model folder."""

from pathlib import Path

from kgbuild.errors import KgbuildError

TAGGER = "tagger.onnx"
CALIBRATION = "ensemble.json"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


def tagger_file(model: Path) -> Path:
    if not (model / TAGGER).is_file():
        raise no_tagger(model)
    return model / TAGGER


def no_tagger(model: Path) -> KgbuildError:
    command = f"kgbuild train ssd-rl TEXTS --model {model} --out {model}"
    remedy = f"train one with `{command}`, or use --extractor generateie"
    return KgbuildError(f"{model} has no tagger for its encoder; {remedy}")
