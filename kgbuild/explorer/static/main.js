// Show the page that the address names.

import { boardPage } from "./board.js";
import { documentPage } from "./document.js";
import { byId, fill, h, hint, longList, notice } from "./dom.js";
import { entityPage } from "./entity.js";
import { closeEvidence, showEvidence } from "./evidence.js";
import { homePage } from "./home.js";
import { entityLink, row } from "./parts.js";
import { loadPins } from "./pins.js";
import { leavePlace, returnToPlace } from "./place.js";
import { findPage, pathPage } from "./questions.js";
import { correctionsPage, reviewPage } from "./review.js";
import {
  address,
  changed,
  entityAddress,
  evidenceAddress,
  go,
  refresh,
  replace,
  route,
  selectedFacts,
} from "./route.js";
import { describe, searchField } from "./search.js";
import { source } from "./sources.js";
import { shortened } from "./wording.js";

const WATCH_MS = 4000;

/** Each gives its title, its element, and perhaps a function that draws it for the address. */
const PAGES = {
  __proto__: null,
  entity: entityPage,
  find: findPage,
  ...((source.live || source.pins) && { board: boardPage }),
  ...(source.live && {
    path: pathPage,
    document: documentPage,
    review: reviewPage,
    corrections: correctionsPage,
  }),
};

let shown = {}; // the page's and the view's address, and the page's way to draw another view

async function load(now) {
  try {
    const status = await source.status();
    loadPins(status.graph);
    return await (PAGES[now.page] ?? homePage)(now, status);
  } catch (error) {
    if (error.status === 404 && now.page === "entity") return ["Not found", await lost(now.name)];
    const again = h("button", { onclick: () => refresh(true) }, "Try again");
    return ["Error", notice("This page cannot be shown", hint(error.message), again)];
  }
}

/** A new document or a correction can give an entity another id. The reader chooses the heir. */
async function lost(name) {
  const similar = name ? await source.search(name) : [];
  return notice(
    `${shortened(name ?? "This entity")} is not at this address`,
    hint(
      "It may have been renamed, merged or removed.",
      similar.length > 0 && " It may be one of these:",
    ),
    longList(similar, (entity) => row(entityLink(entity), describe(entity))),
  );
}

async function render(reload) {
  if (reload) source.forget();
  await Promise.all([showView(reload), showEvidence(reload)]);
  markSelection();
}

async function showView(reload) {
  const now = route();
  const [page, view] = [address({ page: now.page, id: now.id }), changed({})];
  if (!reload && view === shown.view) return;
  leavePlace();
  const update = !reload && page === shown.page && now.page === "entity" && shown.update;
  const mine = (shown = { page, view, update });
  if (!update) {
    source.forget();
    byId("stale").hidden = true;
    const [title, element, draw] = await load(now);
    if (mine !== shown) return;
    document.title = `${shortened(title)} · kgbuild`;
    fill(byId("page"), element);
    if (!reload) for (const each of [window, byId("page")]) each.scrollTo(0, 0);
    mine.update = draw;
  }
  await mine.update?.();
  if (mine === shown) returnToPlace();
}

function markSelection() {
  const selected = selectedFacts();
  for (const link of document.querySelectorAll("[data-facts]")) {
    const facts = link.dataset.facts.split(",");
    const isShared = link.matches(".edge, .cite");
    link.classList.toggle(
      "selected",
      isShared ? facts.some((id) => selected.includes(id)) : String(facts) === String(selected),
    );
  }
  for (const link of byId("pages").children) {
    link.setAttribute("aria-current", link.hash === `#/${route().page}` ? "page" : "false");
  }
}

/** Evidence belongs to the view that it is opened from, so it is no step in the history. */
function openEvidence(event) {
  const facts = event.target.closest?.("[data-facts]")?.dataset.facts;
  if (!facts || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  replace(evidenceAddress(facts.split(",")));
}

function press(event) {
  if (event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") closeEvidence();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").querySelector("input").focus();
  }
}

function skipToFacts() {
  const first = (selector) => byId("page").querySelector(selector);
  (first("a[data-facts]:not([tabindex])") ?? first("a, button"))?.focus();
}

/** An ingest may be running. The page is never changed under the reader, who is told instead. */
async function watch() {
  if (!document.hidden && (await source.hasChanged().catch(() => false)))
    byId("stale").hidden = false;
}

// A search starts afresh, without the last page's filters.
const field = searchField(
  source.search,
  "Search for a name or for words",
  (entity) => go(entityAddress(entity, {})),
  (words) => go(address({ page: "find", words })),
);
fill(byId("search"), field);
byId("skip").addEventListener("click", skipToFacts);
history.scrollRestoration = "manual";
addEventListener("popstate", () => render(false));
addEventListener("refresh", (event) => render(event.detail.reload));
addEventListener("click", openEvidence);
addEventListener("keydown", press);
for (const link of byId("pages").children) link.hidden = !PAGES[link.hash.slice(2)];
if (source.live) {
  byId("reload").addEventListener("click", () => refresh(true));
  addEventListener("storage", () => loadPins());
  setInterval(watch, WATCH_MS);
}
const start = source.pins ? "#/board" : source.start && entityAddress(source.start);
replace(location.hash || start || "#/");
