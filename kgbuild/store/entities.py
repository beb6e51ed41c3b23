"""Keep the entities in step with the referents. Only the blocks that a change touches are read."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import orjson

from kgbuild.identity.blocks import SAMPLE, Block, Placement
from kgbuild.identity.clustering import Cluster, Member
from kgbuild.identity.ids import content_id, id_near
from kgbuild.identity.profiles import SAMPLED, Profile, profiles, stored_profile
from kgbuild.identity.short_names import Veto, host_keys, is_short
from kgbuild.identity.spelling import folded
from kgbuild.store.sql import column, run, to_json
from kgbuild.types.findings import Findings, Referent
from kgbuild.types.graph import Node

_NO_LAST = "~"  # sorts after every id
_REFERENT = "INSERT INTO referents VALUES (?, ?, ?, ?)"
_EXCHANGE = "UPDATE referents SET profile = ? WHERE (document, profile) = (?, ?)"
# An entity gets the identifier that its profiles agree on. What the user split off gets none.
_LINK = """INSERT OR IGNORE INTO identifiers
    SELECT entity, substr(link, 1, instr(link, ':') - 1), substr(link, instr(link, ':') + 1), 1
    FROM (SELECT entity, json_extract(profile, '$.link') AS link FROM profiles
        WHERE entity IN ? AND instr(profile, '"link":') AND NOT instr(profile, '"apart":'))
    GROUP BY entity HAVING min(link) = max(link)"""
# Joins `profiles p` to its found entity, which is in `originals` once a correction refers to it.
WITH_FOUND = "LEFT JOIN originals o ON o.id = p.found LEFT JOIN entities e ON e.id = p.found"
_MEMBERS = "SELECT id, profile, documents, found, entity, reason, doubt FROM profiles"
_HOSTS = f"""SELECT p.id, p.profile, p.documents, p.found
    FROM short_name_keys k CROSS JOIN profiles p ON p.id = k.profile {WITH_FOUND}
    WHERE k.block = ?1 AND k.type = coalesce(o.type, e.type)"""


class EntityUpdate:
    """The changes of one commit: referents that come and go, `settle`, and last `tidy`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._profiles: dict[str, Profile] = {}
        self._documents: Counter[str] = Counter()  # gained or lost, by profile
        self._names: Counter[tuple[str, str]] = Counter()
        self._unnamed: dict[str, tuple[str, str]] = {}  # the name and type of each
        self.maybe_unused: set[str] = set()  # changed entities that may have no profile left
        self._entity_of: dict[str, str] = {}
        # By block, the profiles in it and the hosts of it that have changed.
        self._touched: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
        self.blocks: set[str] = set()  # that are resolved again
        self.found: set[str] = set()  # the entities that the rules found there, before and after
        self.changed: set[str] = set()  # entities
        self.moved: set[str] = set()  # stored profiles that now belong to another entity

    def add(self, key: int, findings: Findings) -> list[tuple[str, str]]:
        """Note a document's referents. Returns the profiles at the ends of each statement."""
        rows: dict[str, tuple[set[str], set[tuple[int, int]]]] = {}
        ids: dict[int, str] = {}
        unnamed: dict[tuple[int, bool], str] = {}
        referents, document = findings.referents, content_id(findings.document.name)

        def keep(identifier: str, referent: Referent, names: Iterable[str]) -> str:
            known, mentions = rows.setdefault(identifier, (set(), set()))
            known.update(names)
            mentions.update(referent.mentions)
            return identifier

        def end(index: int, is_class: bool) -> str:
            if identifier := ids.get(index) or unnamed.get((index, is_class)):
                return identifier
            referent = referents[index]
            # Dates and classes are values that documents share. "The board" is one document's own.
            if is_class or referent.type == "Time":
                identifier = content_id("entity", referent.type, referent.name)
            else:
                identifier = _phrase_id(document, referent.name)
            self._unnamed[identifier] = referent.name, referent.type
            unnamed[index, is_class] = identifier
            return keep(identifier, referent, ())

        for index, profile in profiles(findings).items():
            referent = referents[index]
            names = (referent.name, *referent.forms, *referent.aliases)
            ids[index] = keep(profile.id, referent, names)
            self._profiles[ids[index]] = profile
        stated = findings.statements
        ends = [(end(s.subject, False), end(s.object, s.relation == "IS_A")) for s in stated]
        for identifier in set(ids.values()):
            self._count(identifier, rows[identifier][0], 1)
        listed = ((key, i, *(to_json(sorted(each)) for each in row)) for i, row in rows.items())
        self._db.executemany(_REFERENT, listed)
        return ends

    def remove(self, key: int) -> None:
        query = "SELECT profile, names FROM referents WHERE document = ?"
        for identifier, listed in run(self._db, query, key).fetchall():
            if names := orjson.loads(listed):
                self._count(identifier, names, -1)
            else:
                self.maybe_unused.add(identifier)
        run(self._db, "DELETE FROM referents WHERE document = ?", key)

    def move(self, key: int, old: str, new: str) -> dict[str, str]:
        """Note a document's new name. Returns the new ids of its phrases, by their old ones."""
        query = """SELECT profile, names != '[]', name, type FROM referents
            LEFT JOIN entities ON id = profile WHERE document = ?"""
        ids, before, after = {}, content_id(old), content_id(new)
        for identifier, is_named, name, kind in run(self._db, query, key):
            if is_named:
                self._documents[identifier] += 0  # its entity counts as changed
            elif identifier == _phrase_id(before, name):
                ids[identifier] = _phrase_id(after, name)
                self._unnamed[ids[identifier]] = name, kind
            else:
                self.changed.add(identifier)
        self.maybe_unused.update(ids)
        self._db.executemany(_EXCHANGE, [(to, key, each) for each, to in ids.items()])
        return ids

    def exchange(self, key: int, old: str, profile: Profile, span: tuple[int, int] | None) -> None:
        """Give another profile to a document's referent, or to its mentions in a span."""
        db, new = self._db, profile.id
        self._profiles[new] = profile
        query = "DELETE FROM referents WHERE document = ? AND profile IN (?, ?) RETURNING *"
        rows = {row[1]: row[2:] for row in run(db, query, key, old, new).fetchall()}
        names, mentions = rows[old][0], {each: orjson.loads(row[1]) for each, row in rows.items()}
        moved = [at for at in mentions[old] if not span or span[0] <= at[0] < span[1]]
        after = {new: sorted(mentions.get(new, []) + moved)}
        if span:
            after[old] = [at for at in mentions[old] if at not in moved]
        for each in (old, new):
            self._count(each, orjson.loads(names), (each in after) - (each in rows))
        db.executemany(_REFERENT, [(key, each, names, to_json(at)) for each, at in after.items()])

    def profiles_with(self, ids: Collection[str]) -> dict[str, Profile]:
        """The profiles with these ids, including those that are not stored yet."""
        stored = self.profiles_in((each for each in ids if each not in self._profiles), "id")
        return {each: self._profiles.get(each) or stored[each] for each in sorted(ids)}

    def profiles_in(self, values: Iterable[str], key: str = "block") -> dict[str, Profile]:
        """The stored profiles of these blocks, or with these values in another column."""
        rows = run(self._db, f"SELECT id, profile FROM profiles WHERE {key} IN ?", values)
        return {identifier: stored_profile(text) for identifier, text in rows}

    def _count(self, profile: str, names: Iterable[str], step: int) -> None:
        self._documents[profile] += step
        for name in names:
            self._names[profile, name] += step

    def reconsider(self, blocks: Iterable[str]) -> None:
        """Have these blocks resolved again, whole."""
        for block in blocks:
            self._touched[block][0].add("")

    def settle(self, veto: Veto | None) -> None:
        unnamed = sorted((identifier, *named) for identifier, named in self._unnamed.items())
        self._db.executemany("INSERT OR IGNORE INTO entities VALUES (?, ?, ?)", unnamed)
        self._write_names()
        self._write_profiles()
        # What becomes of full names decides which short ones need another look, so they go first.
        while self._touched:
            due = [block for block in self._touched if not is_short(block)] or [*self._touched]
            self.blocks.update(due)
            self._resolve({block: self._touched.pop(block) for block in due}, veto)

    def place(self, entity_of: Mapping[str, str]) -> None:
        """Put profiles in other entities than they were found to be."""
        rows = [(entity, profile) for profile, entity in entity_of.items()]
        self._db.executemany("UPDATE profiles SET entity = ? WHERE id = ?", rows)
        self._entity_of.update(entity_of)
        self.moved.update(entity_of)

    def tidy(self) -> None:
        query = """DELETE FROM entities WHERE id IN ?
            AND NOT EXISTS (SELECT 1 FROM profiles WHERE entity = entities.id)
            AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = entities.id)"""
        run(self._db, query, self.maybe_unused)
        self.changed |= self.maybe_unused
        run(self._db, "DELETE FROM identifiers WHERE shipped AND entity IN ?", self.changed)
        run(self._db, _LINK, self.changed)
        self.changed |= self._unnamed.keys()

    def entities_of(self, profiles: Iterable[str]) -> dict[str, str]:
        """Map profiles to entities, after `tidy`. A Concept or Time is its own, and left out."""
        unknown = set(profiles) - self._entity_of.keys() - self._unnamed.keys()
        query = "SELECT id, entity FROM profiles WHERE id IN ?"
        self._entity_of.update(run(self._db, query, unknown))
        return self._entity_of

    def _write_names(self) -> None:
        steps = [(p, name, folded(name), n) for (p, name), n in sorted(self._names.items()) if n]
        query = "INSERT INTO names VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
        self._db.executemany(f"{query} SET documents = documents + ?4", steps)
        query = "DELETE FROM names WHERE profile = ? AND name = ? AND documents = 0"
        self._db.executemany(query, [pair for pair, step in self._names.items() if step < 0])

    def _write_profiles(self) -> None:
        db = self._db
        query = "SELECT id, documents, entity, found, profile FROM profiles WHERE id IN ?"
        stored = {row[0]: row[1:] for row in run(db, query, self._documents)}
        new, counted, gone, indexed, withdrawn = [], [], [], [], []
        for identifier, step in sorted(self._documents.items()):
            before, entity, found, text = stored.get(identifier, (0, "", "", ""))
            profile = self._profiles.get(identifier) or stored_profile(text)
            self._touched[profile.block][0].add(identifier)
            keys = self._touch_guests(identifier, profile)
            if before and before + step:
                counted.append((before + step, identifier))
                self.changed.add(entity)
            elif before:
                gone.append((identifier,))
                withdrawn += keys
                self.maybe_unused.add(entity)
                self.found.add(found)
            elif step:
                new.append((identifier, profile.block, profile.stored(), step))
                indexed += keys
        db.executemany("INSERT INTO profiles VALUES (?, ?, ?, ?, '', '', '', 0)", new)
        db.executemany("UPDATE profiles SET documents = ? WHERE id = ?", counted)
        db.executemany("DELETE FROM profiles WHERE id = ?", gone)
        db.executemany("INSERT INTO short_name_keys VALUES (?, ?, ?)", sorted(indexed))
        query = "DELETE FROM short_name_keys WHERE (block, type, profile) = (?, ?, ?)"
        db.executemany(query, withdrawn)

    def _touch_guests(self, host: str, profile: Profile) -> list[tuple[str, str, str]]:
        """Note that a profile has changed for the blocks that it is a host of. Returns its keys."""
        keys = [(block, kind, host) for block, kind in host_keys(profile)]
        for block, *_ in keys:
            self._touched[block][1].add(host)
        return keys

    def _resolve(self, touched: dict[str, tuple[set[str], set[str]]], veto: Veto | None) -> None:
        query = """SELECT value FROM json_each(?)
            WHERE EXISTS (SELECT 1 FROM profiles WHERE block = value)"""
        nodes, placed = {}, []
        for block in column(self._db, query, sorted(touched)):
            placements = self._placements(block, *touched[block], veto)
            for (member, found, node), (old, entity, *was) in placements:
                self.found.add(found)
                if node:
                    nodes[found] = node
                if old and old != found:
                    self.moved.add(member.id)
                    self.maybe_unused.add(entity)
                    self.found.add(old)
                if old != found:
                    self.changed.add(entity := found)
                    self._touch_guests(member.id, member.profile)
                if old != found or was != [member.reason, member.doubt]:
                    placed.append((entity, found, member.reason, member.doubt, member.id))
                self._entity_of[member.id] = entity
        self._write_nodes(nodes)
        query = "UPDATE profiles SET entity = ?, found = ?, reason = ?, doubt = ? WHERE id = ?"
        self._db.executemany(query, placed)

    def _placements(
        self, name: str, own: set[str], hosts: set[str], veto: Veto | None
    ) -> Iterator[tuple[Placement, list[Any]]]:
        """Place what may have moved in a block. Each comes with what is stored of it."""
        rows, last = self._sample(f"{_MEMBERS} WHERE block = ?1", "id", name)
        host_rows, last_host = self._sample(_HOSTS, "k.profile", name)
        by_entity = defaultdict(list)
        for row in host_rows:
            by_entity[row[3]].append(self._member(row))
        clusters = {e: Cluster.of(same, same[0].profile.type) for e, same in by_entity.items()}
        block = Block([*map(self._member, rows)], clusters, veto)
        stored = {identifier: was for identifier, _, _, *was in rows}
        yield from ((each, stored[each.member.id]) for each in block.placements)
        if last == _NO_LAST:
            return
        if min(own, default=_NO_LAST) <= last or (hosts and min(hosts) <= last_host):
            rest = run(self._db, f"{_MEMBERS} WHERE block = ? AND id > ?", name, last)
        else:
            rest = run(self._db, f"{_MEMBERS} WHERE id IN ?", own)
        yield from ((block.place(self._member(row)), [*row[3:]]) for row in rest.fetchall())

    def _sample(self, query: str, key: str, block: str) -> tuple[list[Any], str]:
        """The rows of a block's sample, and the last id that it can have."""
        both = f"""SELECT * FROM ({query} AND {key} < ?2 ORDER BY {key})
            UNION ALL SELECT * FROM ({query} AND {key} > ?2 ORDER BY {key} LIMIT ?3)"""
        rows = sorted(run(self._db, both, block, SAMPLED, SAMPLE))
        is_full = len(rows) >= SAMPLE and rows[-SAMPLE][0] > SAMPLED
        return rows, rows[-1][0] if is_full else _NO_LAST

    def _member(self, row: Any) -> Member:
        identifier, text, documents, *_ = row
        return Member(identifier, self._profiles.get(identifier) or stored_profile(text), documents)

    def _write_nodes(self, nodes: dict[str, Node]) -> None:
        """Store found entities. One that a correction refers to goes to `originals`."""
        rows = sorted((node.id, node.name, node.type) for node in nodes.values())
        self._db.executemany(
            """INSERT INTO entities SELECT ?1, ?2, ?3 WHERE ?1 NOT IN (SELECT id FROM originals)
            ON CONFLICT DO UPDATE SET name = ?2 WHERE name != ?2""",
            rows,
        )
        self._db.executemany("UPDATE originals SET name = ?2 WHERE id = ?1", (r[:2] for r in rows))


def _phrase_id(document: str, phrase: str) -> str:
    """The id of an unnamed thing, which belongs to the document whose name has this hash."""
    return id_near(document, "entity", document, phrase)
