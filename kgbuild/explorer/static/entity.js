// An entity's page: what is known of it on one side, and the picture on the other.

import { entityActions } from "./correcting.js";
import { fill, h, hint, latestOnly, longList, section } from "./dom.js";
import { NO_FILTERS, chosenFilters, filterBar, passes } from "./filters.js";
import { neighbourhood } from "./neighbourhood.js";
import { entityLink, factRow, proofLink, row, typeDot } from "./parts.js";
import { drawPicture, rowsIn } from "./picture.js";
import { ranked } from "./ranking.js";
import { changed, documentAddress, route } from "./route.js";
import { timeline } from "./timeline.js";
import { asOf, counted, dotted } from "./wording.js";

const BASES = { current: "now", overlap: "at the same time", stated: "called colleagues" };
const LEGEND = { asserted: "Asserted", doubted: "Unconfirmed", denied: "Denied" };

/** Returns the page, and a function that draws it for the filters in the address. */
export function entityPage(source, entity, defaultConfidence) {
  const [filters, showFilters] = filterBar(entity.facts);
  const [lists, frame, tally] = [
    h("div.details"),
    h("div.frame"),
    h("span.tally", { role: "status" }),
  ];
  const legend = Object.entries(LEGEND).map(([name, text]) => h(`span.key.${name}`, text));
  const element = h(
    "div.entity-page",
    heading(source, entity),
    h("div.stage", filters, frame, h("div.legend", legend, tally)),
    lists,
  );
  const latest = latestOnly();

  async function update() {
    const chosen = chosenFilters(defaultConfidence);
    const kept = (found) => found.facts.filter((fact) => passes(fact, chosen));
    const facts = kept(entity);
    showFilters(chosen);
    fill(tally, howMany(facts.length, entity.facts.length, chosen.year));
    fill(
      lists,
      timeline(entity, facts),
      colleagues(source, entity, chosen),
      factLists(entity, facts),
      documents(source, entity),
    );
    const around = neighbourhood(entity, facts, {
      factsOf: (other) => source.entity(other.id).then(kept, () => []),
      rows: rowsIn(frame),
      skip: Math.max(0, parseInt(route().skip) || 0),
    });
    await latest(around, (drawn) =>
      facts.length ? drawPicture(frame, drawn) : fill(frame, nothing(entity)),
    );
  }
  return [element, update];
}

function howMany(shown, total, year) {
  const showAll = h("a", { href: changed(NO_FILTERS) }, `Show all ${total.toLocaleString("en")}`);
  return [counted(shown, "fact"), year && ` dated to ${year}`, shown < total && [". ", showAll]];
}

function nothing(entity) {
  if (entity.facts.length) return hint("No fact passes these filters.");
  return hint(`${entity.name} is mentioned, but no fact was found.`);
}

function heading(source, entity) {
  const identifiers =
    dotted(...Object.entries(entity.identifiers).map((pair) => pair.join(" "))) || null;
  return h(
    "header.identity",
    h("p.kind", typeDot(entity), entity.type),
    h("h1", entity.name),
    entity.aliases.length > 0 &&
      h(
        "p.aliases",
        "Also written ",
        entity.aliases.map((alias) => [h("span.alias", alias), " "]),
      ),
    identifiers && h("p.aliases", identifiers),
    entity.partial && hint("This file holds only some of its facts."),
    source.correct && entityActions(source, entity),
  );
}

function factLists(entity, facts) {
  const ordered = ranked(facts, entity);
  const list = (title, some) =>
    some.length > 0 &&
    section(
      title,
      some.length,
      longList(some, (fact) => factRow(fact, entity.id), 12),
    );
  return [
    list(
      "Facts",
      ordered.filter((fact) => fact.asserted),
    ),
    list(
      "Denied or unconfirmed",
      ordered.filter((fact) => !fact.asserted),
    ),
  ];
}

/** They come later than the rest, since they take a query of their own. */
function colleagues(source, entity, { confidence, relation, year }) {
  const concerned = !relation || ["WORKS_AT", "HOLDS_OFFICE", "COLLEAGUE_OF"].includes(relation);
  if (entity.type !== "Person" || !concerned) return null;
  const title = year && source.live ? `Colleagues in ${year}` : "Colleagues";
  const waiting = section(title, null, hint("Looking…"));
  const show = (count, content) => waiting.replaceWith(section(title, count, content));
  source.colleagues(entity.id, { year, confidence }).then(
    (sure) => {
      const none = `None ${source.live ? "are known" : "in this file"} at this confidence.`;
      const unfiltered = year && !source.live && hint("Of all years.");
      show(sure.length, [unfiltered, sure.length ? longList(sure, colleagueRow, 6) : hint(none)]);
    },
    (error) => show(null, hint(error.message)),
  );
  return waiting;
}

function colleagueRow({ id, name, organization, roles, basis, last_seen: seen, facts, confidence }) {
  const when = basis === "current" && seen ? asOf(seen) : BASES[basis];
  const about = dotted(roles.join(", "), organization, when);
  return row(entityLink({ id, name, type: "Person" }), about, proofLink(facts, confidence));
}

function documents(source, { documents: names }) {
  const link = (name) => (source.live ? h("a", { href: documentAddress(name) }, name) : name);
  return (
    names.length > 0 &&
    section(
      "Documents",
      names.length,
      longList(names, (name) => row(h("span.file", link(name))), 5),
    )
  );
}
