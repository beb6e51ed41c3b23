// The two places that the pages get their data from. Both answer in the shapes of the JSON API.

import { byId, groupBy } from "./dom.js";
import { hasWords } from "./wording.js";

const SUGGESTIONS = 10;

/**
 * Move the secret from the address to the browser's storage, so that a link can be kept or shown.
 * A cookie would also go to other accounts' servers on this machine. Returns where the API is.
 */
function keepSecret() {
  try {
    const storage = localStorage;
    if (location.pathname !== "/") storage.setItem("root", location.pathname);
    history.replaceState(history.state, "", `/${location.hash}`);
    return () => storage.getItem("root") ?? "/";
  } catch {
    return () => location.pathname; // storage is switched off
  }
}

function serverSource() {
  const root = keepSecret();
  /** A list repeats its key, and what is null or undefined is left out. */
  function url(path, values = {}) {
    const pairs = Object.entries(values).flatMap(([key, value]) =>
      [value ?? []].flat().map((each) => [key, each]),
    );
    return `${root()}api/${path}?${new URLSearchParams(pairs)}`;
  }
  const json = async (...request) => (await fetched(...request)).json();
  const get = (...request) => json(url(...request));
  const known = new Map(); // answers are kept for as long as one page is shown
  function remembered(...request) {
    const key = url(...request);
    return known.get(key) ?? known.set(key, json(key)).get(key);
  }
  const of = (id, part = "") => `entities/${encodeURIComponent(id)}${part}`;
  const status = () => remembered("status");
  return {
    live: true,
    status,
    schema: () => remembered("schema"),
    overview: () => get("overview"),
    search: (q) => get("search", { q, limit: SUGGESTIONS }),
    find: (q, entity, limit) => get("find", { q, entity, limit }),
    path: (from, to) => get("path", { from, to }),
    entity: (id) => remembered(of(id)),
    colleagues(id, { year, confidence }) {
      const percent = Math.min(100, Math.round(100 * confidence));
      return remembered(of(id, "/colleagues"), { year, percent });
    },
    mentions: (id, document, limit) => get(of(id, "/mentions"), { document, limit }),
    said: (id, about) => remembered(of(id, "/said"), { about }),
    fact: (id) => get(`facts/${encodeURIComponent(id)}`),
    document: (name, at) => get("document", { name, at }),
    board: (pins) => get("board.json", pins),
    boardFile: async (suffix, pins) => (await fetched(url(`board.${suffix}`, pins))).blob(),
    review: (limit) => get("review", { limit }),
    corrections: (undone) => get("corrections", { undone }),
    correct: (action, values) =>
      json(url(action), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(values),
      }),
    hasChanged: async () => (await get("status")).revision !== (await status()).revision,
    forget: () => known.clear(),
  };
}

async function fetched(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is “kgbuild serve” still running?");
  });
  if (!response.ok) throw failure((await response.json()).error, response.status);
  return response;
}

const failure = (message, status) => Object.assign(new Error(message), { status });

function fileSource({ status, overview, entities, facts, colleagues, start, places }) {
  const index = (items) => new Map(items.map((item) => [item.id, item]));
  const entityById = index(entities.map((entity) => ({ ...entity, facts: [] })));
  const factById = index(facts);
  for (const fact of facts) {
    for (const end of [fact.subject, fact.object]) entityById.get(end.id).facts.push(fact);
  }
  const found = async (item, missing = "That is not in this file.") =>
    item ?? Promise.reject(failure(missing, 404));
  const passagesOf = (some) =>
    some.flatMap((fact) => fact.passages.map((passage) => ({ ...passage, facts: [fact.id] })));
  const firstOfEach = (passages) => groupBy(passages, (each) => each.document).map(([one]) => one);
  const byName = (a, b) => a.document.localeCompare(b.document) || a.start - b.start;
  const firstPassages = (id) => firstOfEach(passagesOf(entityById.get(id).facts).sort(byName));

  async function search(text) {
    return entities
      .filter((entity) => [entity.name, ...entity.aliases].some(hasWords(text)))
      .slice(0, SUGGESTIONS)
      .map((each) => ({
        ...each,
        documents: each.documents.length,
        first: firstPassages(each.id)[0],
      }));
  }
  async function find(text, entity) {
    const matches = hasWords(text);
    const hits = passagesOf(entityById.get(entity)?.facts ?? facts).filter(({ quote }) =>
      matches(quote.map((piece) => piece.text).join("")),
    );
    const rows = groupBy(hits, ({ document, start }) => `${start} ${document}`).map((same) => ({
      ...same[0],
      facts: same.flatMap((each) => each.facts),
    }));
    return { rows, facts, near: [], reason: "No sentence in this file has all those words." };
  }
  async function colleaguesOf(id, { confidence }) {
    const missing = "This file does not list their colleagues. See the employer's page.";
    const isSure = (fact) => factById.get(fact).confidence >= confidence;
    return (await found(colleagues[id], missing)).filter((row) => row.facts.every(isSure));
  }
  return {
    start,
    pins: places && { title: overview.title, places },
    status: async () => status,
    overview: async () => overview,
    search,
    find,
    entity: async (id) => ({ ...(await found(entityById.get(id))), documents: firstPassages(id) }),
    colleagues: colleagues && colleaguesOf,
    mentions: async (id) => firstPassages(id),
    fact: (id) => found(factById.get(id)),
    board: async () => ({ entities, facts }),
    forget() {},
  };
}

/** The server, or the data of an exported file. */
export const source = byId("data")
  ? fileSource(JSON.parse(byId("data").textContent))
  : serverSource();
