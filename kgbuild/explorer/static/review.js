// Two lists: what is worth checking, and what has been corrected.

import { correctionButton, splitDialog } from "./correcting.js";
import { h, hint } from "./dom.js";
import { entityLink, evidenceLink, factRow } from "./parts.js";

const FACTS_SHOWN = 4;

export async function reviewPage(source) {
  const items = (await source.review()).map((item) =>
    h(
      "li.item",
      h("h2.hint", item.kind),
      h("p", item.description),
      item.facts.length > 0 &&
        h(
          "ul.rows",
          item.facts.slice(0, FACTS_SHOWN).map((fact) => factRow(fact)),
        ),
      h(
        "div.actions",
        h("div.main.actions.entities", item.entities.map(entityLink)),
        remedy(source, item),
        correctionButton(source, "Dismiss", "dismiss", { item_id: item.id }),
      ),
    ),
  );
  return listPage(
    "Review",
    "What is most worth checking, the most consequential first.",
    items,
    "Nothing is in doubt.",
  );
}

function remedy(source, { kind, entities: [one, other], facts, correction }) {
  if (correction) return correctionButton(source, "Undo", "undo", { id: correction });
  if (kind === "possible duplicate")
    return correctionButton(source, "Merge", "merge", { name: one.id, other: other.id });
  if (kind === "contradiction")
    return evidenceLink(
      "a",
      facts.map((fact) => fact.id),
      "Compare the sentences",
      "Compare the sentences",
    );
  if (!["doubtful merge", "possible namesakes"].includes(kind)) return null;
  return h(
    "button",
    { onclick: async () => splitDialog(source, await source.entity(one.id)) },
    "Split…",
  );
}

export async function correctionsPage(source) {
  const items = (await source.corrections()).toReversed().map(({ id, description, state }) => {
    const idle = state !== "applied" && h("span.badge.doubted", state);
    const undo = correctionButton(source, "Undo", "undo", { id });
    return h("li.item", h("div.actions", h("p.main", idle, description), undo));
  });
  const none = "None yet. Correct an entity on its page, or a fact beside its sentences.";
  return listPage("Corrections", "The latest first. They hold through later ingests.", items, none);
}

function listPage(title, lead, items, ifEmpty) {
  return h(
    "div.sheet",
    h("h1", title),
    items.length ? [hint(lead), h("ul.cards", items)] : hint(ifEmpty),
  );
}
