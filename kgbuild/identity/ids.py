"""Ids made from content."""

from hashlib import blake2b

import orjson

ID_LENGTH = 20  # 80 bits: a clash stays unlikely among billions of facts


def content_id(*parts: object) -> str:
    return blake2b(orjson.dumps(parts), digest_size=ID_LENGTH // 2).hexdigest()
