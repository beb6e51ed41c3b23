"""What the relation head is told about a sentence and its pairs."""

from collections.abc import Iterator, Mapping, Sequence, Set

from kgbuild.annotate.heads import Codes, Rows
from kgbuild.annotate.network import Floats
from kgbuild.annotate.vectors import vectors_of
from kgbuild.extract.triples import Clause
from kgbuild.normalize.coreference.agreement import agreement_of
from kgbuild.normalize.coreference.chains import Chain
from kgbuild.normalize.relations.candidates import PATH, Pair, Topic, clauses_along
from kgbuild.normalize.relations.mentions import Occurrence
from kgbuild.syntax.clauses import tense_of, verb_key
from kgbuild.syntax.stance import in_past_report
from kgbuild.syntax.tree import Tree, TreeNode

BETWEEN = 8  # words between the two ends
PAIR_CODES = 20
PLACE_CODES = 5

_TELLING = ("Case=Gen", "Definite", "Mood=Sub", "Number=Plur", "Poss", "Tense", "VerbForm", "Voice")
_FARTHEST = 6  # greater distances are all alike


def sentence_rows(
    codes: Codes, tree: Tree, states: Floats, pairs: Sequence[Pair], evidence: Sequence[list[str]]
) -> Rows:
    """`evidence` has the features of each pair."""
    nodes, language = tree.nodes, tree.lexicon.language
    types = dict.fromkeys(nodes, "")
    types |= {part: node.name.type for node in nodes if node.name for part in node.parts}
    for end in (end for pair in pairs for end in (pair.first, pair.second)):
        if isinstance(end, Occurrence) and end.form == "pointer":
            types[end.node] = "pointer"
    # Who someone is must not decide what the text says of them.
    lemmas = ["" if types[node] == "Person" else node.lemma for node in nodes]
    for verb in (n.parent for n in nodes if n.subtype == "prt" and n.parent):
        if tree.lexicon.joins_particles:  # "wirft … vor" is "vorwerfen"
            lemmas[verb.index] = verb_key(tree, verb)
    traits = (
        (language, lemma, n.pos, f"{n.relation}:{n.subtype}", n.features, n.classes, types[n])
        for n, lemma in zip(nodes, lemmas, strict=True)
    )
    return Rows(
        language,
        states if len(states) == len(nodes) else states[[node.word.index for node in nodes]],
        list(map(vectors_of(language).row, lemmas)),
        [node.parent.index + 1 if node.parent else 0 for node in nodes],
        [codes.of_word(_word_features, *each) for each in traits],
        words={
            "paths": [_numbers(pair.path, PATH) for pair in pairs],
            "between": [_numbers(_between(nodes, pair), BETWEEN) for pair in pairs],
            "ends": [_numbers(pair.ends, 2) for pair in pairs],
        },
        others={
            "steps": [codes(_steps(pair), PATH) for pair in pairs],
            "evidence": [codes(features, PAIR_CODES) for features in evidence],
        },
    )


def _word_features(
    language: str, lemma: str, pos: str, arc: str, features: Set[str], classes: Set[str], kind: str
) -> Iterator[str]:
    yield from (language, f"pos={pos}", f"arc={arc}", f"name={kind}")
    if not any(letter.isdigit() for letter in lemma):
        yield f"lemma={lemma}"
    yield from (f"class={name}" for name in sorted(classes))
    yield from sorted(feature for feature in features if feature.startswith(_TELLING))


def _numbers(nodes: Sequence[TreeNode], width: int) -> list[int]:
    return [node.index + 1 for node in nodes] + [0] * (width - len(nodes))


def _between(nodes: list[TreeNode], pair: Pair) -> list[TreeNode]:
    """They still tell the relation where the tree is wrong. A topic has the person's neighbours."""
    first, half = _extent(pair.first.node), BETWEEN // 2
    if isinstance(pair.second, Topic):
        return nodes[max(first[0] - half, 0) : first[0]] + nodes[first[1] : first[1] + half]
    words = nodes[first[1] : _extent(pair.second.node)[0]]
    return words if len(words) <= BETWEEN else words[:half] + words[-half:]


def _extent(node: TreeNode) -> tuple[int, int]:
    return node.parts[0].index, node.parts[-1].index + 1


def _steps(pair: Pair) -> Iterator[str]:
    path = pair.path
    if isinstance(pair.second, Topic):
        person = path[0]
        for node in path:
            yield f"around={node is person} {node.parent is person} {node is person.parent}"
        return
    for at, node in enumerate(path):
        goes_up = at + 1 < len(path) and path[at + 1] is node.parent
        came_down = at > 0 and path[at - 1] is node.parent
        yield f"step={goes_up} {came_down} {at == 0} {at + 1 == len(path)}"


def pair_features(tree: Tree, pair: Pair, ties: Mapping[Chain, Mapping[Chain, int]]) -> list[str]:
    first, second, stance, language = pair.first, pair.second, pair.stance, tree.lexicon.language
    found = [f"first={first.type} {first.form}", *_thing("first", first.chain, language)]
    found += _thing("second", second.chain, language)
    found.append(f"stance={stance.negated} {stance.modality}")
    found.append(f"time={stance.future} {stance.ceased} {stance.current}")
    if isinstance(second, Topic):
        assert first.chain
        own, kind = ties[first.chain], second.kind
        rivals = (own[c] for c in own if c.type == second.chain.type and c is not second.chain)
        return [
            *found,
            f"topic={kind} {min(second.rank, 3)}",
            f"share={kind} {int(second.share * 5)}",
            f"since={kind} {max(min(second.distance, _FARTHEST), -1)}",
            f"tie={kind} {own.get(second.chain)}",
            f"company={kind} {second.tie}",
            f"rival={kind} {min(rivals, default=None)}",
        ]
    gap = _extent(second.node)[0] - _extent(first.node)[1]
    found += [f"second={second.type} {second.form}", f"types={first.type} {second.type}"]
    found += [f"length={len(pair.path)}", f"gap={_bucket(gap)}"]
    if clauses := clauses_along(pair):
        found.append(f"tense={tense_of(tree, clauses[-1])} {in_past_report(tree, clauses[-1])}")
    if second.period:
        found.append(f"period={bool(second.period.end)}")
    if clause := pair.clause:
        extraction = clause.extraction
        slots = [min(slots_of(clause)[end], 2) for end in pair.ends]
        found.append(f"tuple={slots} {clause.head.is_implied}")
        found.append(f"by={len(extraction.extractors)} {int(extraction.confidence * 5)}")
    for match in pair.matches:
        forward = match.subject.node is first.node
        found.append(f"wording={match.relation.name} {forward}")
        found.append(f"worded={match.phase} {match.weak} {match.retyped}")
    return list(dict.fromkeys(found))


def _thing(end: str, chain: Chain | None, language: str) -> Iterator[str]:
    if chain and chain.is_country:
        yield f"{end} country"
    if chain and chain.type == "Organization" and (kinds := agreement_of(language).kinds_of(chain)):
        yield f"{end} is {min(kinds)}"


def slots_of(clause: Clause) -> dict[TreeNode, int]:
    """The number of the first argument that holds each word."""
    arguments = reversed(list(enumerate(clause.extraction.arguments)))
    return {node: slot for slot, argument in arguments for node in argument.nodes}


def _bucket(distance: int) -> int:
    """Exact when near, and by powers of two when far."""
    size = abs(distance)
    size = size if size < 4 else min(size.bit_length() + 1, _FARTHEST + 1)
    return size if distance >= 0 else -size


def place_codes(codes: Codes, tree: Tree, pair: Pair, forward: bool) -> list[list[int]]:
    """For each word: where it stands, in the text and in the tree, from the two ends."""
    on_path = set(pair.path)
    ends: list[Occurrence | Topic] = [pair.first, pair.second]
    columns = []
    for part, end in zip(("subject", "object"), ends if forward else ends[::-1], strict=True):
        if isinstance(end, Topic):
            columns += [[f"{part} unsaid"] * len(tree.nodes)] * 2
            continue
        start, stop = _extent(end.node)
        offsets = (min(n.index - start, 0) + max(n.index - stop + 1, 0) for n in tree.nodes)
        columns.append([f"{part} offset={_bucket(offset)}" for offset in offsets])
        columns.append([f"{part} arcs={arcs}" for arcs in _arcs_from(end.node, tree)])
    beside = {child for node in on_path for child in node.children}
    columns.append([f"path={n in on_path} {n in beside} {n.parent in beside}" for n in tree.nodes])
    return [codes(row, PLACE_CODES) for row in zip(*columns, strict=True)]


def _arcs_from(start: TreeNode, tree: Tree) -> list[tuple[int, int]]:
    """The steps up and then down to each word."""
    reached = {node: (min(up, 4), 0) for up, node in enumerate((start, *start.ancestors()))}
    queue = list(reached)
    for node in queue:
        up, down = reached[node]
        for child in node.children:
            if child not in reached:
                reached[child] = up, min(down + 1, 4)
                queue.append(child)
    return [reached.get(node, (4, 4)) for node in tree.nodes]
