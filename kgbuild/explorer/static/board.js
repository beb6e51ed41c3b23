// The board: pinned entities and facts as a picture that grows, and that can be sent to someone.

import { dialog, toast } from "./dialog.js";
import { h, hint, listSection, notice } from "./dom.js";
import { asPng, asSvg } from "./image.js";
import { edgesOf } from "./neighbourhood.js";
import { entityLink, factRow, row, twoColumns } from "./parts.js";
import { ROOMY, drawPicture, legend } from "./picture.js";
import { changePins, clearPins, pin, pinButton, pinnedEntities, pins, unpin } from "./pins.js";
import { otherEnd, ranked } from "./ranking.js";
import { refresh } from "./route.js";
import { source } from "./sources.js";
import { grown } from "./web.js";
import { counted, isNamed, shortened } from "./wording.js";

const GROWTH = 5; // new neighbours at each step

export async function boardPage(_, status) {
  const { entities, facts } = await source.board(request());
  const lost = lostPins([...entities, ...facts]);
  if (!entities.length && !lost) {
    const how = "Pin entities and facts wherever you find them. Here they make a picture to send.";
    return ["Board", notice("The board is empty", hint(how))];
  }
  const frame = h("div.frame");
  const expand = (entity) => grow(entity, status.default_confidence).catch(failed);
  const entityRow = (entity) =>
    row(
      entityLink(entity),
      null,
      source.live && h("button.link", { onclick: () => expand(entity) }, "Expand"),
      pinButton(entity),
    );
  const size = `${counted(entities.length, "entity", "entities")} and ${counted(facts.length, "fact")}`;
  const page = twoColumns(
    source.live
      ? [h("p.kind", size), titleField(), lost, exports(frame)]
      : [h("p.kind", size), h("h1", pins.title), hint("Click an edge to read its sentences.")],
    h(
      "div.details.scrolls",
      listSection("Facts", facts, (fact) => factRow(fact), 100),
      listSection("Entities", entities, entityRow, 100),
    ),
    frame,
    h("div.legend", h("span.keys", legend(facts))),
  );
  function draw() {
    const nodes = entities.map((entity) => {
      const [x, y] = pins.places[entity.id]?.split(",").map(parseFloat) ?? [];
      return { ...entity, x, y };
    });
    const placed = ({ id, x, y }) => [id, `${Math.round(x)},${Math.round(y)}`];
    const moved = () => changePins((pins) => (pins.places = Object.fromEntries(nodes.map(placed))));
    const extras = { label: "Board", widest: ROOMY, moved, expand: source.live && expand };
    if (nodes.length) drawPicture(frame, { nodes, edges: edgesOf(facts, nodes), ...extras }, grown);
  }
  return [pins.title, page, draw];
}

const request = () => ({ entity: pinnedEntities(), fact: Object.keys(pins.facts) });

const failed = (error) => toast(error.message);

/** Pin the entity's ties to what is on the board already, and its best facts about a few others. */
async function grow(entity, confidence) {
  const { facts } = await source.entity(entity.id);
  const fresh = facts.filter((fact) => fact.confidence >= confidence && !(fact.id in pins.facts));
  const [present, added] = [new Set(pinnedEntities()), new Set()];
  const best = ranked(fresh, entity).sort(
    (a, b) => isNamed(otherEnd(b, entity)) - isNamed(otherEnd(a, entity)),
  );
  const chosen = best.filter((fact) => {
    const { id } = otherEnd(fact, entity);
    return present.has(id) || (added.size < GROWTH && !added.has(id) && added.add(id));
  });
  if (!chosen.length)
    return toast(`The board has every sure fact about ${shortened(entity.name)}.`);
  changePins(() => chosen.forEach(pin));
  refresh(true);
}

/** A correction or an ingest can change an id. Nothing leaves the board without a word. */
function lostPins(found) {
  const present = new Set(found.map(({ id }) => id));
  const lost = Object.keys({ ...pins.entities, ...pins.facts }).filter((id) => !present.has(id));
  function forget() {
    changePins(() => lost.forEach((id) => unpin({ id })));
    refresh(true);
  }
  const names = lost.map((id) => pins.entities[id]).filter(Boolean);
  return (
    lost.length > 0 &&
    h(
      "p.warning.doubted",
      `The graph has changed, and no longer has ${counted(lost.length, "pinned item")}`,
      names.length ? `, such as ${shortened(names[0])}. ` : ". ",
      h("button.link", { onclick: forget }, "Forget them"),
    )
  );
}

function titleField() {
  const oninput = ({ target }) =>
    changePins((pins) => (pins.title = target.value.trim() || "Board"));
  return h("h1", h("input.title", { value: pins.title, "aria-label": "Title", oninput }));
}

function exports(frame) {
  function fromServer(suffix) {
    const place = pinnedEntities().map((id) => pins.places[id] ?? "");
    return source.boardFile(suffix, { ...request(), place, title: pins.title });
  }
  const fromPicture = (convert) => () => convert(frame.querySelector("svg"), pins.title);
  const files = [
    ["Page", "html", fromServer],
    ["Table", "csv", fromServer],
    ["PNG", "png", fromPicture(asPng)],
    ["SVG", "svg", fromPicture(asSvg)],
  ];
  const buttons = files.map(([label, suffix, make]) => {
    const onclick = () =>
      make(suffix).then((blob) => save(blob, `${pins.title}.${suffix}`), failed);
    return h("button", { onclick }, label);
  });
  function clear() {
    dialog("Clear the board?", hint("The graph stays as it is."), "Clear", async () => {
      clearPins();
      refresh(true);
    });
  }
  return h(
    "div.actions",
    h("span.aside", "Export"),
    buttons,
    h("button.link.last", { onclick: clear }, "Clear…"),
  );
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
