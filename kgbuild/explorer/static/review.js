// Two lists: what is worth checking, and what has been corrected.

import { correctionButton } from "./correcting.js";
import { h, hint } from "./dom.js";
import { entityLink, factRow } from "./parts.js";

export async function reviewPage(source) {
  const items = (await source.review()).map((item) =>
    h(
      "li.item",
      h("h2.aside", item.kind),
      h("p", item.description),
      item.entities.length > 0 && h("div.actions.entities", item.entities.map(entityLink)),
      item.facts.length > 0 && h("ul.rows", item.facts.map((fact) => factRow(fact))),
    ),
  );
  return listPage("Review", "What is most worth checking, the most consequential first.", items, "Nothing is in doubt.");
}

export async function correctionsPage(source) {
  const items = (await source.corrections()).toReversed().map(({ id, description }) =>
    h("li.item", h("div.actions", h("p.main", description), correctionButton(source, "Undo", "undo", { id }))),
  );
  const none = "None yet. Correct an entity on its page, or a fact beside its sentences.";
  return listPage("Corrections", "The latest first. They hold through later ingests.", items, none);
}

function listPage(title, lead, items, ifEmpty) {
  return h("div.sheet", h("h1", title), items.length ? [hint(lead), h("ul.cards", items)] : hint(ifEmpty));
}
