"""The settings that a graph remembers, so that a later run reads documents in the same way."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from kgbuild.corrections.known import read_known
from kgbuild.corrections.model import Known
from kgbuild.corrections.stored import load
from kgbuild.errors import KgbuildError
from kgbuild.pipeline import Settings
from kgbuild.schema import SchemaSource, load_schema, place_of, schema_entries
from kgbuild.store import Store, StoreWriter
from kgbuild.store.sql import set_meta, to_json

# The store keeps the schema itself, and a plug-in is code, of which only the name can be kept.
_APART = {"model", "schema", "plugins"}
_PLAIN = {field.name for field in fields(Settings) if field.init} - _APART - {"known"}


def resolve(graph: Path, given: Settings | Mapping[str, Any] | None) -> tuple[Settings, list[str]]:
    """The settings for a run, and the names of the graph's plug-ins if it has to do without them.

    A `Settings` replaces the graph's own settings, and a mapping changes some of them.
    """
    if isinstance(given, Settings):
        return given, []
    if unknown := set(given or ()) - _PLAIN - _APART:
        raise KgbuildError(f"there is no setting {min(map(repr, unknown))}")
    stored: dict[str, Any] = {}
    with suppress(KgbuildError), Store(graph, warn=False) as store:  # there may be no graph yet
        stored = store.settings()
        stored["model"] = stored.get("model") and store.path_of(stored["model"])
    own = {key: stored[key] for key in (*_PLAIN, "model") if stored.get(key) is not None}
    chosen = own | dict(given or {})
    if chosen.get("model") and chosen["model"] == own.get("model") and not own["model"].is_dir():
        remedy = "give its new place with --model, or use `kgbuild rebuild --defaults`"
        raise KgbuildError(f"the graph's model, {own['model']}, is gone; {remedy}")
    return Settings(**chosen), [] if "plugins" in chosen else stored.get("plugins", [])


def with_tables(schema: SchemaSource) -> dict[str, Any]:
    """What a schema holds, with the rows of each table of names in place of the file's name."""
    types, entries = load_schema(schema).types, schema_entries(schema)
    folder = schema.parent if isinstance(schema, Path) else Path()
    for kind in types:
        if isinstance(file := (entry := entries["types"][kind]).get("names"), str):
            try:
                rows = read_known(folder / file, types).rows
            except KgbuildError as error:
                raise KgbuildError(f"{place_of(schema, kind, file)}: {error}") from None
            entry["names"] = [[row.name, *row.aliases] for row in rows if row.type in (None, kind)]
    return entries


def as_stored(store: Store, settings: Settings) -> Settings:
    """With the schema and the known entities that the graph has now."""
    rows = (row for row in load(store.db, kinds=["known"]).values() if isinstance(row, Known))
    known = {(name, row.type or "Object") for row in rows for name in (row.name, *row.aliases)}
    return replace(settings, schema=store.schema(), known=tuple(sorted(known)))


def remember(store: StoreWriter, settings: Settings) -> None:
    model = settings.model and store.name_for(settings.model)
    plain = {key: getattr(settings, key) for key in _PLAIN}
    chosen = plain | {"model": model, "plugins": [*settings.plugin_names]}
    if chosen != store.settings():
        set_meta(store.db, "settings", to_json(chosen))
