"""Keep the entities in step with the referents. Only the blocks that a change touches are read."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from kgbuild.identity import short_names
from kgbuild.identity.clustering import Member, resolve
from kgbuild.identity.ids import content_id, id_near
from kgbuild.identity.profiles import Profile, profiles
from kgbuild.store.database import LISTED, listing, to_json
from kgbuild.store.lookup import folded
from kgbuild.types.findings import Findings, Referent


class Ends(NamedTuple):
    """The profile of each end of each of a document's statements."""

    subjects: list[str]
    objects: list[str]


class EntityUpdate:
    """The changes of one commit: referents that come and go, then `settle`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._profiles: dict[str, Profile] = {}
        self._documents: Counter[str] = Counter()  # gained or lost, by profile
        self._names: Counter[tuple[str, str]] = Counter()
        self._unnamed: dict[str, Referent] = {}
        self._maybe_unused: set[str] = set()
        self._entity_of: dict[str, str] = {}
        self.changed: set[str] = set()  # entities
        self.moved: set[str] = set()  # stored profiles that now belong to another entity

    def add(self, key: int, findings: Findings) -> Ends:
        rows: dict[str, tuple[set[str], set[tuple[int, int]]]] = {}
        ids: dict[int, str] = {}
        referents, document = findings.referents, content_id(findings.document.name)

        def keep(identifier: str, referent: Referent, names: Iterable[str]) -> str:
            known, mentions = rows.setdefault(identifier, (set(), set()))
            known.update(names)
            mentions.update(referent.mentions)
            return identifier

        def end(index: int, is_class: bool) -> str:
            if index in ids:
                return ids[index]
            referent = referents[index]
            # Dates and classes are values that documents share. "The board" is one document's own.
            if is_class or referent.type == "Time":
                identifier = content_id("entity", referent.type, referent.name)
            else:
                identifier = id_near(document, "entity", document, referent.name)
            self._unnamed[identifier] = referent
            return keep(identifier, referent, ())

        for index, profile in profiles(findings).items():
            referent = referents[index]
            names = (referent.name, *referent.forms, *referent.aliases)
            ids[index] = keep(content_id("profile", *profile), referent, names)
            self._profiles[ids[index]] = profile
        ends = Ends(
            [end(s.subject, False) for s in findings.statements],
            [end(s.object, s.relation == "IS_A") for s in findings.statements],
        )
        for identifier, (known, _) in rows.items():
            self._count(identifier, known, 1)
        self._db.executemany(
            "INSERT INTO referents VALUES (?, ?, ?, ?)",
            [(key, i, to_json(sorted(n)), to_json(sorted(m))) for i, (n, m) in rows.items()],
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

    def _count(self, profile: str, names: Iterable[str], step: int) -> None:
        if names:
            self._documents[profile] += step
            for name in names:
                self._names[profile, name] += step

    def settle(self) -> None:
        db = self._db
        db.executemany(
            "INSERT OR IGNORE INTO entities VALUES (?, ?, ?)",
            sorted((i, referent.name, referent.type) for i, referent in self._unnamed.items()),
        )
        self._write_names()
        blocks = self._write_profiles()
        # Full names first: what becomes of them decides which short names need another look.
        blocks |= self._resolve({block for block in blocks if not short_names.is_short(block)})
        self._resolve({block for block in blocks if short_names.is_short(block)})
        db.execute(
            f"""DELETE FROM entities WHERE id IN {LISTED}
            AND NOT EXISTS (SELECT 1 FROM profiles WHERE entity = entities.id)
            AND NOT EXISTS (SELECT 1 FROM referents WHERE profile = entities.id)""",
            (listing(self._maybe_unused),),
        )
        self.changed |= self._maybe_unused | self._unnamed.keys()

    def entities_of(self, profiles: Iterable[str]) -> dict[str, str]:
        """After `settle`. A Concept or Time is its own entity, and is left out."""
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
        """Returns the blocks that have to be resolved again."""
        db, blocks = self._db, set()
        query = f"SELECT id, documents, entity, profile FROM profiles WHERE id IN {LISTED}"
        stored = {row[0]: row[1:] for row in db.execute(query, (listing(self._documents),))}
        new, counted, gone, offered, withdrawn = [], [], [], [], []
        for identifier, step in sorted(self._documents.items()):
            before, entity, text = stored.get(identifier, (0, "", ""))
            profile = self._profiles.get(identifier) or _profile(text)
            blocks.add(block := profile.block)
            if before and before + step:
                counted.append((before + step, identifier))
                self.changed.add(entity)
                continue
            keys = [(*key, identifier) for key in short_names.offers(profile)]
            blocks.update(key[0] for key in keys)
            if before:
                gone.append((identifier,))
                withdrawn += keys
                self._maybe_unused.add(entity)
            elif step:
                new.append((identifier, block, to_json(profile._asdict()), step))
                offered += keys
        db.executemany("INSERT INTO profiles VALUES (?, ?, ?, ?, '', '')", new)
        db.executemany("UPDATE profiles SET documents = ? WHERE id = ?", counted)
        db.executemany("DELETE FROM profiles WHERE id = ?", gone)
        db.executemany("INSERT INTO offers VALUES (?, ?, ?, ?)", offered)
        db.executemany(
            "DELETE FROM offers WHERE (block, type, tie, profile) = (?, ?, ?, ?)", withdrawn
        )
        return blocks

    def _resolve(self, blocks: set[str]) -> set[str]:
        """Returns the short blocks whose full names have changed entity."""
        members: dict[str, list[Member]] = defaultdict(list)
        stored: dict[str, tuple[str, str]] = {}
        for identifier, block, text, documents, entity, reason in self._db.execute(
            f"SELECT * FROM profiles WHERE block IN {LISTED}", (listing(blocks),)
        ):
            profile = self._profiles.get(identifier) or _profile(text)
            members[block].append(Member(identifier, profile, documents))
            stored[identifier] = entity, reason
        nodes, placed, affected = [], [], set[str]()
        for block, in_block in members.items():
            resolved = resolve(in_block)
            clusters = [cluster for _, cluster in resolved]
            hosts = (
                short_names.attach(clusters, self._offering) if short_names.is_short(block) else {}
            )
            for node, cluster in resolved:
                entity, why = hosts.get(cluster, (node.id, ""))
                if entity == node.id:
                    nodes.append((node.id, node.name, node.type))
                for member in cluster.members:
                    self._entity_of[member.id] = entity
                    old = stored[member.id][0]
                    if stored[member.id] != (entity, why or member.reason):
                        placed.append((entity, why or member.reason, member.id))
                    if old != entity:
                        self.changed.add(entity)
                    if old and old != entity:
                        self.moved.add(member.id)
                        self._maybe_unused.add(old)
                        affected.update(key.block for key in short_names.offers(member.profile))
        self._db.executemany("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)", sorted(nodes))
        self._db.executemany("UPDATE profiles SET entity = ?, reason = ? WHERE id = ?", placed)
        return affected

    def _offering(self, key: short_names.Key) -> tuple[str, list[Profile]] | None:
        offers = """FROM offers o CROSS JOIN profiles p ON p.id = o.profile
            CROSS JOIN entities e ON e.id = p.entity AND e.type = o.type
            WHERE (o.block, o.type, o.tie) = (?, ?, ?)"""
        entities = self._db.execute(f"SELECT DISTINCT e.id {offers} LIMIT 2", key).fetchall()
        if len(entities) != 1:
            return None
        rows = self._db.execute(f"SELECT p.profile {offers} ORDER BY o.profile", key)
        return entities[0][0], [_profile(text) for (text,) in rows]


def _profile(text: str) -> Profile:
    return Profile(**orjson.loads(text))
