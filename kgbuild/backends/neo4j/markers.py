"""The marks that tell kgbuild's nodes from the user's, and current ones from old."""

from hashlib import blake2b

import orjson

from kgbuild.backends.property_graph import Element, is_entity

# Every node has this label. neo4j-graphrag takes any other for a type, within which it merges.
SHARED = "__KGBuilder__"
KEY = "kgbuild_id"  # a copy of `id`, which only our nodes have
DIGEST = "kgbuild"  # a property of every node and edge
WITHDRAWN = "__Withdrawn__"  # a node that is kept only because the user's edges lead to it
STATE, STATE_ID = "__KGBuildSync__", "state"  # the one node that says which graph is there


def labels(label: str) -> list[str]:
    return [label, "__Entity__", SHARED] if is_entity(label) else [label, SHARED]


def digest(element: Element) -> int:
    if not element.properties:
        return 0
    content = blake2b(orjson.dumps(element[:2]), digest_size=8).digest()
    return int.from_bytes(content, "big", signed=True)
