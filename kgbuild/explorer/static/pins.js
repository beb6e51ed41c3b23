// What is pinned to the board. The browser keeps it, for each graph by itself.

import { byId, h } from "./dom.js";
import { refresh, route } from "./route.js";
import { source } from "./sources.js";

/** By id: each entity's name, the ids of each fact's ends, and where a node lies, as "x,y". */
const empty = () => ({ title: "Board", entities: {}, facts: {}, places: {} });

export let pins = { ...empty(), ...source.pins };
let key = null;

/** Read them again, since another tab may have added some. */
export function loadPins(graph) {
  key = graph ? `board ${graph}` : key;
  withStorage((storage) => (pins = JSON.parse(storage.getItem(key)) ?? empty()));
  showPins();
}

export function changePins(change) {
  change(pins);
  withStorage((storage) => storage.setItem(key, JSON.stringify(pins)));
  showPins();
}

function withStorage(use) {
  try {
    if (key) use(localStorage);
  } catch {} // it is switched off, and the board lasts as long as the tab
}

export const clearPins = () => changePins(() => (pins = empty()));

/** Those pinned, and the ends of pinned facts. */
export const pinnedEntities = () => [
  ...new Set([...Object.keys(pins.entities), ...Object.values(pins.facts).flat()]),
];

const isPinned = (id) => id in pins.facts || pinnedEntities().includes(id);

/** Takes an entity or a fact. */
export function pin({ id, name, subject, object }) {
  if (subject) pins.facts[id] = [subject.id, object.id];
  else pins.entities[id] = name;
}

export function unpin({ id }) {
  delete pins.entities[id];
  for (const [fact, ends] of Object.entries(pins.facts)) {
    if (fact === id || ends.includes(id)) delete pins.facts[fact];
  }
}

export function pinButton(item, text) {
  function onclick() {
    changePins(() => (isPinned(item.id) ? unpin(item) : pin(item)));
    if (route().page === "board") refresh(true);
  }
  const label = "Pin to the board";
  const state = { "data-pin": item.id, "aria-pressed": String(isPinned(item.id)) };
  const attributes = { type: "button", onclick, title: label, "aria-label": label, ...state };
  return source.live ? h(text ? "button.pin" : "button.pin.link", attributes, text) : null;
}

function showPins() {
  const entities = pinnedEntities();
  const all = new Set([...entities, ...Object.keys(pins.facts)]);
  for (const button of document.querySelectorAll("[data-pin]")) {
    button.setAttribute("aria-pressed", all.has(button.dataset.pin));
  }
  byId("pinned").textContent = entities.length || "";
}
