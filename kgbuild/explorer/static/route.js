// All that a view shows is in the address, so links can be kept and the back button works:
// #/entity/ID?name=…&fact=ID,ID&confidence=0.8&relation=WORKS_AT&year=2019&asserted=1

const FILTERS = ["confidence", "year", "asserted"]; // those that follow from page to page

export const NO_PANEL = { fact: null, document: null };

export function route() {
  const [path, query] = location.hash.slice(2).split("?");
  const [page, id] = path.split("/");
  return { ...Object.fromEntries(new URLSearchParams(query)), page, id };
}

export function address({ page, id, ...rest }) {
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value));
  return `#/${[page, id].filter(Boolean).join("/")}${query.size ? `?${query}` : ""}`;
}

/** The name helps to find the entity again, should a later ingest change its id. */
export function entityAddress({ id, name }) {
  const now = route();
  const kept = Object.fromEntries(FILTERS.map((key) => [key, now[key]]));
  return address({ page: "entity", id, name, ...kept });
}

export const changed = (changes) => address({ ...route(), ...changes });

export const evidenceAddress = (factIds) => changed({ ...NO_PANEL, fact: factIds.join(",") });

export const documentAddress = (document) => changed({ ...NO_PANEL, document });

export const selectedFacts = () => route().fact?.split(",") ?? [];

export function go(hash) {
  location.hash = hash;
}

/** Go there without a step in the history. */
export function replace(hash) {
  history.replaceState(null, "", hash);
  refresh();
}

/** Draw the page again. With `reload`, ask for its data again too. */
export function refresh(reload = false) {
  dispatchEvent(new CustomEvent("refresh", { detail: { reload } }));
}
