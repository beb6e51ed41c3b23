// Show the page that the address names. `source` is the server, or the data of an exported file.

import { byId, fill, h, hint, latestOnly, longList, notice } from "./dom.js";
import { entityPage } from "./entity.js";
import { closeEvidence, showEvidence } from "./evidence.js";
import { homePage } from "./home.js";
import { entityLink, row } from "./parts.js";
import { correctionsPage, reviewPage } from "./review.js";
import {
  NO_PANEL,
  address,
  changed,
  entityAddress,
  go,
  refresh,
  route,
  selectedFacts,
} from "./route.js";
import { describe, searchField } from "./search.js";
import { fileSource, serverSource } from "./sources.js";

const WATCH_MS = 4000;

const source = byId("data") ? fileSource(JSON.parse(byId("data").textContent)) : serverSource();
const latest = latestOnly();
let shown = {}; // the page's and the view's address, and the page's way to draw another view

async function load({ page, id, name }) {
  try {
    const status = await source.status();
    if (page === "entity") {
      const entity = await source.entity(id);
      return [entity.name, ...entityPage(source, entity, status.default_confidence)];
    }
    if (page === "review" && source.live) return ["Review", await reviewPage(source)];
    if (page === "corrections" && source.live)
      return ["Corrections", await correctionsPage(source)];
    const overview = await source.overview();
    return [overview.title, homePage(overview)];
  } catch (error) {
    if (error.status === 404) return ["Not found", await lost(name)];
    const again = h("button", { onclick: () => refresh(true) }, "Try again");
    return ["Error", notice("The graph cannot be read", hint(error.message), again)];
  }
}

/** A new document or a correction can give an entity another id. The reader chooses the heir. */
async function lost(name) {
  const similar = name ? await source.search(name) : [];
  return notice(
    `${name ?? "This entity"} is not at this address`,
    hint(
      "It may have been renamed, merged or removed.",
      similar.length > 0 && " It may be one of these:",
    ),
    longList(similar, (entity) => row(entityLink(entity), describe(entity))),
  );
}

async function render(reload) {
  const now = route();
  const page = address({ page: now.page, id: now.id });
  if (reload || page !== shown.page) {
    source.forget();
    byId("stale").hidden = true;
    shown = { page };
    await latest(load(now), ([title, element, update]) => {
      document.title = `${title} · kgbuild`;
      fill(byId("page"), element);
      if (!reload) scrollTo(0, 0);
      shown = { page, update };
    });
  }
  const evidence = showEvidence(source, reload);
  const view = changed(NO_PANEL);
  if (shown.update && view !== shown.view) {
    shown.view = view;
    await shown.update();
  }
  await evidence;
  markSelection();
}

function markSelection() {
  const selected = selectedFacts();
  for (const link of document.querySelectorAll("[data-facts]")) {
    const facts = link.dataset.facts.split(",");
    const isEdge = link.classList.contains("edge");
    link.classList.toggle(
      "selected",
      isEdge ? facts.some((id) => selected.includes(id)) : String(facts) === String(selected),
    );
  }
  for (const link of byId("pages").children) {
    link.setAttribute("aria-current", link.hash === `#/${route().page}` ? "page" : "false");
  }
}

function press(event) {
  if (event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") closeEvidence();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").querySelector("input").focus();
  }
}

/** An ingest may be running. The page is never changed under the reader, who is told instead. */
async function watch() {
  if (!document.hidden && (await source.hasChanged().catch(() => false)))
    byId("stale").hidden = false;
}

fill(
  byId("search"),
  searchField(source.search, "Search for a name", (entity) => go(entityAddress(entity))),
);
addEventListener("hashchange", () => render(false));
addEventListener("refresh", (event) => render(event.detail.reload));
addEventListener("keydown", press);
if (source.live) {
  byId("pages").hidden = false;
  byId("reload").addEventListener("click", () => refresh(true));
  setInterval(watch, WATCH_MS);
}
render(false);
