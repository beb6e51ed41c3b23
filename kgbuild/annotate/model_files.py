"""The files of a model folder."""

import gzip
import hashlib
import zlib
from pathlib import Path
from typing import Any

import orjson

from kgbuild.digests import file_hash
from kgbuild.errors import KgbuildError

SHIPPED = Path(__file__).parents[1] / "weights"
FORMAT = 1  # of the graphs' inputs and outputs, and of the labels

ENCODER = "encoder.onnx"
ARC_LABELS = "arc-labels.onnx"
_ARC_LABELS_0_2 = "relations.onnx"  # its name in the folders that 0.2.0 trained
COMMITMENT = "commitment.onnx"
NAMES = "names.onnx"
PAIRS = "pairs.onnx"
DETAILS = "details.onnx"
CONFIDENCE = "confidence.json"
TAGGER = "tagger.onnx"
CALIBRATION = "ensemble.json"
PIECES = "pieces.json"
LEMMAS = "lemmas-{language}.json.gz"
ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"  # on the Hugging Face hub


def model_file(folder: Path, name: str) -> Path:
    path = folder / name
    if name == ARC_LABELS and not path.exists() and (folder / _ARC_LABELS_0_2).exists():
        path = folder / _ARC_LABELS_0_2
    if not path.is_file():
        raise KgbuildError(f"{folder} has no {name}; give a folder that `kgbuild train` wrote")
    return path


def own_or_shipped(folder: Path | None, name: str) -> Path:
    """The file of a head that serves every encoder."""
    return folder / name if folder and (folder / name).is_file() else SHIPPED / name


def damaged(path: Path) -> KgbuildError:
    return KgbuildError(f"{path} is damaged, or is not part of a kgbuild model")


def read_json(folder: Path, name: str) -> Any:
    path = model_file(folder, name)
    stored = path.read_bytes()
    try:
        return orjson.loads(gzip.decompress(stored) if path.suffix == ".gz" else stored)
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise damaged(path) from error


def read_pieces(folder: Path) -> list[tuple[str, float]]:
    return [*map(tuple, read_json(folder, PIECES))]


def encoder_id(folder: Path) -> str:
    """A head is tied to the encoder whose states it learnt from."""
    return file_hash(model_file(folder, ENCODER)).hex()[:16]


def fingerprint(folder: Path) -> str:
    paths = [model_file(folder, name) for name in (ENCODER, ARC_LABELS, PIECES)]
    heads = NAMES, PAIRS, DETAILS, COMMITMENT, CONFIDENCE, TAGGER, CALIBRATION
    optional = *heads, LEMMAS.format(language="*")
    paths += (path for name in optional for path in sorted(folder.glob(name)))
    return hashlib.sha256(b"".join(map(file_hash, paths))).hexdigest()[:16]
