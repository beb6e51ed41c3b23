// All that a view shows is in the address, so links can be kept and the back button works:
// #/entity/ID?name=…&view=timeline&fact=ID,ID&confidence=0.8&relation=WORKS_AT&year=2019&words=…

const FILTERS = ["confidence", "year", "asserted"]; // those that follow a link to another entity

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
export function entityAddress({ id, name }, filters = route()) {
  const kept = Object.fromEntries(FILTERS.map((key) => [key, filters[key]]));
  return address({ page: "entity", id, name: [...(name ?? "")].slice(0, 200).join(""), ...kept });
}

/** Another view of this page. It has no evidence open, since a link outlasts the panel. */
export const changed = (changes) => address({ ...route(), fact: null, ...changes });

export const evidenceAddress = (factIds) => changed({ fact: factIds.join(",") });

export function documentAddress({ document, start, end }, fact) {
  return address({ page: "document", name: document, at: start, to: end, fact });
}

export const selectedFacts = () => route().fact?.split(",") ?? [];

/** Go there. Changes in a row by one `control` make one step in the history. */
export function go(hash, control) {
  if (control && history.state?.control === control) history.replaceState({ control }, "", hash);
  else history.pushState({ control }, "", hash);
  refresh();
}

/** Go there without a step in the history. */
export function replace(hash, reload = false) {
  history.replaceState(history.state, "", hash);
  refresh(reload);
}

/** Draw the page again. With `reload`, ask for its data again too. */
export function refresh(reload = false) {
  dispatchEvent(new CustomEvent("refresh", { detail: { reload } }));
}
