"""Keep the entities in step with the referents. Only the blocks that a change touches are read."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import orjson

from kgbuild.identity import short_names
from kgbuild.identity.clustering import ClusterMember, resolve
from kgbuild.identity.ids import content_id, id_near
from kgbuild.identity.profiles import Profile, profiles, stored_profile
from kgbuild.identity.short_names import short_name_keys
from kgbuild.identity.spelling import folded
from kgbuild.store.profiles import WITH_FOUND
from kgbuild.store.sql import LISTED, listing, to_json
from kgbuild.types.findings import Findings, Referent
from kgbuild.types.graph import Node

_EXCHANGE = "UPDATE referents SET profile = ? WHERE (document, profile) = (?, ?)"


class StatementProfiles(NamedTuple):
    """The profile of each end of each of a document's statements."""

    subjects: list[str]
    objects: list[str]


class EntityUpdate:
    """The changes of one commit: referents that come and go, `settle`, and last `tidy`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._profiles: dict[str, Profile] = {}
        self._documents: Counter[str] = Counter()  # gained or lost, by profile
        self._names: Counter[tuple[str, str]] = Counter()
        self._unnamed: dict[str, tuple[str, str]] = {}  # the name and type of each
        self._maybe_unused: set[str] = set()
        self._entity_of: dict[str, str] = {}
        self.blocks: set[str] = set()  # that are resolved again
        self.found: set[str] = set()  # the entities that the rules found there, before and after
        self.changed: set[str] = set()  # entities
        self.moved: set[str] = set()  # stored profiles that now belong to another entity

    def add(self, key: int, findings: Findings) -> StatementProfiles:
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
            self._unnamed[identifier], unnamed[index, is_class] = (
                (referent.name, referent.type),
                identifier,
            )
            return keep(identifier, referent, ())

        for index, profile in profiles(findings).items():
            referent = referents[index]
            names = (referent.name, *referent.forms, *referent.aliases)
            ids[index] = keep(profile.id, referent, names)
            self._profiles[ids[index]] = profile
        ends = StatementProfiles(
            [end(s.subject, False) for s in findings.statements],
            [end(s.object, s.relation == "IS_A") for s in findings.statements],
        )
        for identifier in set(ids.values()):
            self._count(identifier, rows[identifier][0], 1)
        self._db.executemany(
            "INSERT INTO referents VALUES (?, ?, ?, ?)",
            [
                (key, identifier, to_json(sorted(known)) if known else "[]", to_json(sorted(at)))
                for identifier, (known, at) in rows.items()
            ],
        )
        return ends

    def remove(self, key: int) -> None:
        query = "SELECT profile, names FROM referents WHERE document = ?"
        for identifier, listed in self._db.execute(query, (key,)).fetchall():
            if names := orjson.loads(listed):
                self._count(identifier, names, -1)
            else:
                self._maybe_unused.add(identifier)
        self._db.execute("DELETE FROM referents WHERE document = ?", (key,))

    def move(self, key: int, old: str, new: str) -> dict[str, str]:
        """Note a document's new name. Returns the new ids of its phrases, by their old ones."""
        query = """SELECT profile, names != '[]', name, type FROM referents
            LEFT JOIN entities ON id = profile WHERE document = ?"""
        ids, before, after = {}, content_id(old), content_id(new)
        for identifier, is_named, name, kind in self._db.execute(query, (key,)):
            if is_named:
                self._documents[identifier] += 0  # its entity counts as changed
            elif identifier == _phrase_id(before, name):
                ids[identifier] = _phrase_id(after, name)
                self._unnamed[ids[identifier]] = name, kind
            else:
                self.changed.add(identifier)
        self._maybe_unused.update(ids)
        self._db.executemany(_EXCHANGE, [(to, key, each) for each, to in ids.items()])
        return ids

    def exchange(self, key: int, old: str, profile: Profile, names: list[str]) -> str:
        """Give a document's referent another profile, whose id is returned."""
        new = profile.id
        self._profiles[new] = profile
        self._count(old, names, -1)
        self._count(new, names, 1)
        self._db.execute(_EXCHANGE, (new, key, old))
        return new

    def profiles_with(self, ids: Iterable[str]) -> dict[str, Profile]:
        """The profiles with these ids, including those that are not stored yet."""
        ids = sorted(ids)
        stored = self._stored("id", [each for each in ids if each not in self._profiles])
        return {each: self._profiles.get(each) or stored[each] for each in ids}

    def profiles_in(self, blocks: Iterable[str]) -> dict[str, Profile]:
        """The stored profiles of these blocks."""
        return self._stored("block", blocks)

    def _stored(self, column: str, values: Iterable[str]) -> dict[str, Profile]:
        query = f"SELECT id, profile FROM profiles WHERE {column} IN {LISTED}"
        rows = self._db.execute(query, (listing(values),))
        return {identifier: stored_profile(text) for identifier, text in rows}

    def _count(self, profile: str, names: Iterable[str], step: int) -> None:
        self._documents[profile] += step
        for name in names:
            self._names[profile, name] += step

    def settle(self, veto: short_names.Veto | None) -> None:
        self._db.executemany(
            "INSERT OR IGNORE INTO entities VALUES (?, ?, ?)",
            sorted((i, *named) for i, named in self._unnamed.items()),
        )
        self._write_names()
        blocks = self.blocks
        blocks |= self._write_profiles()
        # Full names first: what becomes of them decides which short names need another look.
        blocks |= self._resolve({block for block in blocks if not short_names.is_short(block)})
        self._resolve({block for block in blocks if short_names.is_short(block)}, veto)

    def place(self, entity_of: Mapping[str, str]) -> None:
        """Put profiles in other entities than they were found to be."""
        rows = [(entity, profile) for profile, entity in entity_of.items()]
        self._db.executemany("UPDATE profiles SET entity = ? WHERE id = ?", rows)
        self._entity_of.update(entity_of)
        self.moved.update(entity_of)

    def mark_changed(self, entities: Iterable[str]) -> None:
        """Note that these entities have changed, and may have lost their last profile."""
        self._maybe_unused.update(entities)

    def tidy(self) -> None:
        self._db.execute(
            f"""DELETE FROM entities WHERE id IN {LISTED}
            AND NOT EXISTS (SELECT 1 FROM profiles WHERE entity = entities.id)
            AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = entities.id)""",
            (listing(self._maybe_unused),),
        )
        self.changed |= self._maybe_unused | self._unnamed.keys()

    def entities_of(self, profiles: Iterable[str]) -> dict[str, str]:
        """Map profiles to their entities, after `tidy`.

        A Concept or Time is its own, and left out.
        """
        unknown = set(profiles) - self._entity_of.keys() - self._unnamed.keys()
        query = f"SELECT id, entity FROM profiles WHERE id IN {LISTED}"
        self._entity_of.update(self._db.execute(query, (listing(unknown),)))
        return self._entity_of

    def _write_names(self) -> None:
        self._db.executemany(
            "INSERT INTO names VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET documents = documents + excluded.documents",
            [(p, name, folded(name), n) for (p, name), n in sorted(self._names.items()) if n],
        )
        self._db.executemany(
            "DELETE FROM names WHERE profile = ? AND name = ? AND documents = 0",
            [pair for pair, step in self._names.items() if step < 0],
        )

    def _write_profiles(self) -> set[str]:
        """Store new profiles and counts. Returns the blocks that have to be resolved again."""
        db, blocks = self._db, set()
        query = f"SELECT id, documents, entity, found, profile FROM profiles WHERE id IN {LISTED}"
        stored = {row[0]: row[1:] for row in db.execute(query, (listing(self._documents),))}
        new, counted, gone, indexed, withdrawn = [], [], [], [], []
        for identifier, step in sorted(self._documents.items()):
            before, entity, found, text = stored.get(identifier, (0, "", "", ""))
            profile = self._profiles.get(identifier) or stored_profile(text)
            blocks.add(block := profile.block)
            if before and before + step:
                counted.append((before + step, identifier))
                self.changed.add(entity)
                continue
            keys = [(*key, identifier) for key in short_name_keys(profile)]
            blocks.update(key[0] for key in keys)
            if before:
                gone.append((identifier,))
                withdrawn += keys
                self._maybe_unused.add(entity)
                self.found.add(found)
            elif step:
                new.append((identifier, block, profile.stored(), step))
                indexed += keys
        db.executemany("INSERT INTO profiles VALUES (?, ?, ?, ?, '', '', '')", new)
        db.executemany("UPDATE profiles SET documents = ? WHERE id = ?", counted)
        db.executemany("DELETE FROM profiles WHERE id = ?", gone)
        db.executemany("INSERT INTO short_name_keys VALUES (?, ?, ?, ?)", indexed)
        db.executemany(
            "DELETE FROM short_name_keys WHERE (block, type, tie, profile) = (?, ?, ?, ?)",
            withdrawn,
        )
        return blocks

    def _resolve(self, blocks: set[str], veto: short_names.Veto | None = None) -> set[str]:
        """Cluster these blocks. Returns the short blocks whose full names have changed entity."""
        members: dict[str, list[ClusterMember]] = defaultdict(list)
        stored: dict[str, tuple[str, str, str]] = {}
        for identifier, block, text, documents, entity, reason, found in self._db.execute(
            f"SELECT * FROM profiles WHERE block IN {LISTED}", (listing(blocks),)
        ):
            profile = self._profiles.get(identifier) or stored_profile(text)
            members[block].append(ClusterMember(identifier, profile, documents))
            stored[identifier] = found, entity, reason
        nodes, placed, affected = {}, [], set[str]()
        for block, in_block in members.items():
            resolved = resolve(in_block)
            hosts = {}
            if short_names.is_short(block):
                hosts = short_names.attach([each for _, each in resolved], self._with_key, veto)
            for node, cluster in resolved:
                found, why = hosts.get(cluster, (node.id, ""))
                self.found.add(found)
                if found == node.id:
                    nodes[found] = node
                for member in cluster.members:
                    old, entity, reason = stored[member.id]
                    if old and old != found:
                        self.moved.add(member.id)
                        self._maybe_unused.add(entity)
                        self.found.add(old)
                        affected.update(key.block for key in short_name_keys(member.profile))
                    if old != found:
                        self.changed.add(entity := found)
                    if old != found or reason != (why or member.reason):
                        placed.append((entity, found, why or member.reason, member.id))
                    self._entity_of[member.id] = entity
        self._write_nodes(nodes)
        query = "UPDATE profiles SET entity = ?, found = ?, reason = ? WHERE id = ?"
        self._db.executemany(query, placed)
        return affected

    def _write_nodes(self, nodes: dict[str, Node]) -> None:
        """Store found entities. One that a correction refers to goes to `originals`."""
        db = self._db
        query = f"SELECT id FROM originals WHERE id IN {LISTED}"
        corrected = [nodes.pop(each) for (each,) in db.execute(query, (listing(nodes),))]
        rows = sorted((node.id, node.name, node.type) for node in nodes.values())
        db.executemany(
            "INSERT INTO entities VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name",
            rows,
        )
        names = [(node.name, node.id) for node in corrected]
        db.executemany("UPDATE originals SET name = ? WHERE id = ?", names)

    def _with_key(self, key: short_names.Key) -> tuple[str, list[Profile]] | None:
        source = f"""FROM short_name_keys f CROSS JOIN profiles p ON p.id = f.profile {WITH_FOUND}
            WHERE (f.block, f.type, f.tie) = (?, ?, ?) AND f.type = coalesce(o.type, e.type)"""
        entities = self._db.execute(f"SELECT DISTINCT p.found {source} LIMIT 2", key).fetchall()
        if len(entities) != 1:
            return None
        rows = self._db.execute(f"SELECT p.profile {source} ORDER BY f.profile", key)
        return entities[0][0], [stored_profile(text) for (text,) in rows]


def _phrase_id(document: str, phrase: str) -> str:
    """The id of an unnamed thing, which belongs to the document whose name has this hash."""
    return id_near(document, "entity", document, phrase)
