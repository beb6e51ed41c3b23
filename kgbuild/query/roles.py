"""Whether a job is the post that someone asks about."""

import re

from kgbuild.identity.spelling import folded
from kgbuild.types.graph import Fact

# Words that make another post of a title: the vice president is not the president.
_OTHER_POST = re.compile(
    r"\b(?:vice|vize|deputy|assistant|shadow|stellvertretend|bitradande|elect\b|candidate)"
)


def has_role(job: Fact, asked: str) -> bool:
    """ "minister" fits "finance minister" and "statsminister", but not "deputy minister"."""
    wanted = folded(asked)
    titles = (str(job.qualifiers.get(key, "")).split("; ") for key in ("role", "office"))
    return any(
        wanted in title and bool(_OTHER_POST.search(title)) <= bool(_OTHER_POST.search(wanted))
        for several in titles
        for title in map(folded, several)
    )
