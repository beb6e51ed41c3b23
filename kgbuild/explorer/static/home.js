// The first page: how much the graph holds, and where to begin.

import { h, hint, notice, section } from "./dom.js";
import { typeDot } from "./parts.js";
import { entityAddress } from "./route.js";
import { counted } from "./wording.js";

const GROUPS = { Person: "People", Organization: "Organisations", Location: "Places" };

export function homePage({ title, counts, prominent, centres = [] }) {
  if (!counts.entities) {
    return notice(
      "This graph is empty",
      hint("Add documents with ", h("code", "kgbuild ingest FOLDER"), "."),
    );
  }
  const facts = counted(counts.facts, "fact");
  const entities = counted(counts.entities, "entity", "entities");
  const own = prominent.map(({ type }) => type).filter((type) => !["Event", "Object"].includes(type));
  const groups = [...new Set([...Object.keys(GROUPS), ...own])].map((type) => {
    const heading = GROUPS[type] ?? type;
    const members = prominent.filter((entity) => entity.type === type).slice(0, 10);
    return members.length > 0 && section(heading, null, h("ul.cards", members.map(card)));
  });
  return h(
    "div.sheet",
    h("h1", title),
    h("p.lead", `${facts} about ${entities}, from ${counted(counts.documents, "document")}.`),
    hint("Search for a name, or begin with one of the most mentioned."),
    h(
      "div.actions",
      centres.map((entity) =>
        h("a.lead", { href: entityAddress(entity) }, `Open ${entity.name} →`),
      ),
    ),
    h("div.columns", groups),
  );
}

function card(entity) {
  return h(
    "li",
    h(
      "a",
      { href: entityAddress(entity) },
      h("span.entity", typeDot(entity), entity.name),
      h("span.aside", counted(entity.documents, "document")),
    ),
  );
}
