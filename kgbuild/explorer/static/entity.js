// An entity's page: what is known of it on one side, and its picture, timeline or quotes on the other.

import { career } from "./career.js";
import { entityActions } from "./correcting.js";
import { fill, h, hint, latestOnly, listSection, longList, section } from "./dom.js";
import { NO_FILTERS, chosenFilters, filterBar, filtered, yearsOf } from "./filters.js";
import { neighbourhood } from "./neighbourhood.js";
import { entityLink, factRow, proofLink, row, twoColumns, typeDot } from "./parts.js";
import { answerList, documentLink, firstMentions, newestFirst, passageCard } from "./passages.js";
import { drawNeighbourhood, legend, rowsIn } from "./picture.js";
import { pinButton } from "./pins.js";
import { connectButton } from "./questions.js";
import { ranked } from "./ranking.js";
import { address, changed, route } from "./route.js";
import { source } from "./sources.js";
import { timeline } from "./timeline.js";
import { asOf, counted, day, dotted, isNamed, otherNames, shortened } from "./wording.js";

const BASES = { current: "now", overlap: "at the same time", stated: "called colleagues" };
const LONG_NAME = 60;
const ALIASES = 8;

export async function entityPage({ id }, status) {
  const entity = await source.entity(id);
  const views = { picture, timeline: inTime, ...(source.said && isNamed(entity) && { quotes }) };
  const [words, filters, showFilters] = filterBar(entity);
  const [lists, frame] = [h("div.details.scrolls"), h("div.frame.scrolls")];
  const tabs = Object.keys(views).map((view) => h("a", { "data-view": view }, view));
  const [keys, tally] = [h("span.keys"), h("span.tally", { role: "status" })];
  const element = twoColumns(
    heading(entity),
    lists,
    h("div.toolbar", h("nav.tabs", { "aria-label": "Views" }, tabs), words),
    filters,
    frame,
    h("div.legend", keys, tally),
  );
  const latest = latestOnly();

  /** Each view gives a function that draws it, since another may have been asked for meanwhile. */
  async function picture(facts, chosen) {
    const around = await neighbourhood(entity, facts, {
      factsOf: ({ id }) =>
        source.entity(id).then(
          (other) => filtered(other, chosen),
          () => [],
        ),
      rows: rowsIn(frame),
      skip: Math.max(0, parseInt(route().skip) || 0),
    });
    return () => {
      if (facts.length)
        fill(keys, legend(drawNeighbourhood(frame, around).edges.flatMap((edge) => edge.facts)));
      else fill(frame, nothing(entity));
    };
  }

  async function inTime(facts) {
    return () => fill(frame, facts.length ? timeline(entity, facts) : nothing(entity));
  }

  async function quotes(_, { words }) {
    const failed = ({ message }) => ({ rows: [], reason: message, near: [] });
    const said = await source.said(id, words || null).catch(failed);
    const card = (quote) =>
      passageCard(quote, null, quote.confidence < 1 && h("p.aside", "The speaker is inferred."));
    return () => {
      fill(frame, h("div.reading", section("Quotes", said.rows.length, answerList(said, card))));
      fill(tally, counted(said.rows.length, "quotation"));
    };
  }

  async function update() {
    const chosen = chosenFilters(status.default_confidence);
    const view = Object.hasOwn(views, route().view) ? route().view : "picture";
    const facts = filtered(entity, chosen);
    for (const tab of tabs) {
      tab.href = changed({ view: tab.dataset.view, skip: null });
      tab.setAttribute("aria-current", tab.dataset.view === view);
    }
    filters.hidden = view === "quotes";
    showFilters(chosen);
    fill(keys);
    fill(tally, howMany(entity, facts, chosen));
    const [colleagueList, arrived] = colleagues(entity, chosen);
    fill(lists, career(entity, facts), colleagueList, factLists(entity, facts), documents(entity));
    await Promise.all([latest(views[view](facts, chosen), (draw) => draw()), arrived]);
  }
  return [entity.name, element, update];
}

function howMany(entity, facts, chosen) {
  const { year, words } = chosen;
  const total = entity.facts.length;
  const undated =
    year && filtered(entity, { ...chosen, year: null }).filter((fact) => !yearsOf(fact));
  const found = address({ page: "find", words, entity: entity.id });
  return [
    counted(facts.length, "fact"),
    year && ` dated to ${year}`,
    undated?.length > 0 && `, and ${undated.length.toLocaleString("en")} hidden for having no date`,
    facts.length < total && [
      ". ",
      h("a", { href: changed(NO_FILTERS) }, `Show all ${total.toLocaleString("en")}`),
    ],
    words ? [" · ", h("a", { href: found }, "Search the sentences")] : null,
  ];
}

function nothing(entity) {
  if (entity.facts.length) return hint("No fact passes these filters.");
  return hint(`${shortened(entity.name)} is mentioned, but no fact was found.`);
}

function heading(entity) {
  const identifiers = dotted(...Object.entries(entity.identifiers).map((pair) => pair.join(" ")));
  const aliases = otherNames(entity).map((alias) => [h("bdi.alias", shortened(alias, 60)), " "]);
  const rest = aliases.splice(ALIASES);
  const more = h(
    "button.link",
    { onclick: () => more.replaceWith(...rest.flat()) },
    `+${rest.length}`,
  );
  return [
    h("p.kind", typeDot(entity), entity.type),
    h(entity.name.length > LONG_NAME ? "h1.long" : "h1", { title: entity.name }, entity.name),
    aliases.length > 0 && h("p.aliases", "Also written ", aliases, rest.length > 0 && more),
    identifiers ? h("p.aliases", identifiers) : null,
    entity.partial && hint("This file holds only some of its facts."),
    source.live &&
      h("div.actions", pinButton(entity, "Pin"), connectButton(entity), entityActions(entity)),
  ];
}

function factLists(entity, facts) {
  const ordered = ranked(facts, entity);
  const list = (title, asserted) => {
    const some = ordered.filter((fact) => fact.asserted === asserted);
    return listSection(title, some, (fact) => factRow(fact, entity.id), 12);
  };
  return [list("Facts", true), list("Denied or unconfirmed", false)];
}

/** They come later than the rest, since they take a query of their own. */
function colleagues(entity, { confidence, relation, type, year, words }) {
  const concerned = !relation || ["WORKS_AT", "HOLDS_OFFICE", "COLLEAGUE_OF"].includes(relation);
  if (entity.type !== "Person" || !concerned || type || words || !source.colleagues) return [];
  const title = `Colleagues${source.live ? (year ? ` in ${year}` : "") : " in this file"}`;
  const waiting = section(title, null, hint("Looking…"));
  const show = (count, content) => waiting.replaceWith(section(title, count, content));
  const arrived = source.colleagues(entity.id, { year, confidence }).then(
    (sure) => {
      const list = sure.length
        ? longList(sure, colleagueRow, 6, title)
        : hint("None at this confidence.");
      show(sure.length, [year && !source.live && hint("Of all years."), list]);
    },
    (error) => show(null, hint(error.message)),
  );
  return [waiting, arrived];
}

function colleagueRow({
  id,
  name,
  organization,
  roles,
  basis,
  last_seen: seen,
  facts,
  confidence,
}) {
  const when = basis === "current" && seen ? asOf(seen) : BASES[basis];
  const about = dotted(roles.join(", "), organization && shortened(organization), when);
  return row(entityLink({ id, name, type: "Person" }), about, proofLink(facts, confidence));
}

function documents(entity) {
  const mention = firstMentions(entity);
  const documentRow = (each) =>
    row([documentLink(each), " ", h("span.aside", day(each.date))], mention(each));
  return listSection("Documents", newestFirst(entity.documents), documentRow, 5);
}
