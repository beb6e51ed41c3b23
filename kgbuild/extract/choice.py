"""Loads an extractor by its name. Each is imported only when it is chosen."""

import hashlib
from pathlib import Path

from kgbuild.extract.model_files import CALIBRATION, tagger_file
from kgbuild.extract.tuples import TreeExtractor


def load_extractor(name: str | None, model: Path, verify: bool) -> TreeExtractor:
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
    """A version that changes with the files that the extractor reads."""
    if name in ("generateie", None):
        return str(name)
    files = [tagger_file(model), *model.glob(CALIBRATION)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files))
    return f"{name} {verify} {digest.hexdigest()}"
