// The two places that the pages get their data from. Both answer in the shapes of the JSON API.

const SUGGESTIONS = 12;

/**
 * Move the secret from the address to the browser's storage, so that a link can be kept or shown.
 * A cookie would also go to other accounts' servers on this machine. Returns where the API is.
 */
function keepSecret() {
  try {
    const storage = localStorage;
    if (location.pathname !== "/") storage.setItem("root", location.pathname);
    history.replaceState(null, "", `/${location.hash}`);
    return () => storage.getItem("root") ?? "/";
  } catch {
    return () => location.pathname; // storage is switched off
  }
}

export function serverSource() {
  const root = keepSecret();
  const request = (path, options) => fetchJson(`${root()}api/${path}`, options);
  const known = new Map(); // answers are kept for as long as one page is shown
  const remembered = (path) => known.get(path) ?? known.set(path, request(path)).get(path);
  const query = (values) =>
    new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null));
  const status = () => remembered("status");
  return {
    live: true,
    status,
    overview: () => request("overview"),
    search: (q) => request(`search?${query({ q, limit: SUGGESTIONS })}`),
    entity: (id) => remembered(`entities/${encodeURIComponent(id)}`),
    colleagues(id, { year, confidence }) {
      const percent = Math.min(100, Math.round(100 * confidence));
      return remembered(
        `entities/${encodeURIComponent(id)}/colleagues?${query({ year, percent })}`,
      );
    },
    mentions: (id, document) =>
      request(`entities/${encodeURIComponent(id)}/mentions?${query({ document })}`),
    fact: (id) => request(`facts/${encodeURIComponent(id)}`),
    passage: ({ document, start, end }) => request(`passage?${query({ document, start, end })}`),
    review: () => request("review"),
    corrections: () => request("corrections"),
    correct: (action, values) =>
      request(action, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(values),
      }),
    hasChanged: async () => (await request("status")).revision !== (await status()).revision,
    forget: () => known.clear(),
  };
}

async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Is “kgbuild serve” still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw failure(answer.error, response.status);
  return answer;
}

const failure = (message, status) => Object.assign(new Error(message), { status });

export function fileSource({ status, overview, entities, facts, colleagues }) {
  const index = (items) => new Map(items.map((item) => [item.id, item]));
  const entityById = index(entities.map((entity) => ({ ...entity, facts: [] })));
  const factById = index(facts);
  for (const fact of facts) {
    for (const end of [fact.subject, fact.object]) entityById.get(end.id).facts.push(fact);
  }
  const found = async (item, missing = "That is not in this file.") =>
    item ?? Promise.reject(failure(missing, 404));
  const folded = (text) =>
    ` ${text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\p{P}/gu, " ").toLowerCase()}`;
  async function search(text) {
    const words = folded(text).split(" ").filter(Boolean);
    const matches = (name) => words.every((word) => folded(name).includes(` ${word}`));
    return entities
      .filter((entity) => [entity.name, ...entity.aliases].some(matches))
      .slice(0, SUGGESTIONS)
      .map((entity) => ({
        ...entity,
        documents: entity.documents.length,
        first_document: entity.documents[0],
      }));
  }
  return {
    status: async () => status,
    overview: async () => overview,
    search,
    entity: (id) => found(entityById.get(id)),
    async colleagues(id, { confidence }) {
      const missing = "This file does not list their colleagues. See the employer's page.";
      const isSure = (fact) => factById.get(fact).confidence >= confidence;
      return (await found(colleagues[id], missing)).filter((row) => row.facts.every(isSure));
    },
    fact: (id) => found(factById.get(id)),
    forget() {},
  };
}
