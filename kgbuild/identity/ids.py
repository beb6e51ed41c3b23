"""Ids made from content."""

from hashlib import blake2b

import orjson

ID_LENGTH = 20  # 80 bits: a clash stays unlikely among billions of facts
_SHARED = 6
DISCARDED = "0" * ID_LENGTH  # stands for the entities that the user has discarded, and has no row


def content_id(*parts: object) -> str:
    return blake2b(orjson.dumps(parts), digest_size=ID_LENGTH // 2).hexdigest()


def id_near(neighbour: str, *parts: object) -> str:
    """An id that sorts beside another, so that one document's rows share pages of an index."""
    return neighbour[:_SHARED] + content_id(*parts)[_SHARED:]
