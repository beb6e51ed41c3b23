// Jobs, offices and studies as bars over the years: a person's career, or an employer's people.

import { h, longList, section } from "./dom.js";
import { entityLink, evidenceLink } from "./parts.js";
import { dotted, isOwn, period } from "./wording.js";

const RELATIONS = ["WORKS_AT", "HOLDS_OFFICE", "STUDIED_AT"];
const FADE = 0.1; // the share of the axis over which an unknown start or end fades out

export function career(entity, facts) {
  const jobs = facts.filter((fact) => fact.asserted && RELATIONS.includes(fact.relation));
  if (!jobs.length) return null;
  const spans = jobs.map(spanOf);
  const dated = spans.filter((span) => span.from).sort((a, b) => a.from - b.from || a.to - b.to);
  const first = Math.floor(dated[0]?.from) - 1;
  const last = Math.ceil(dated.reduce((latest, span) => Math.max(latest, span.to), 0)) + 1;
  const scale = (year) => (year - first) / (last - first);
  const isCareer = entity.type === "Person";
  const ordered = [
    ...(isCareer ? dated : dated.toSorted((a, b) => b.to - a.to)),
    ...spans.filter((span) => !span.from),
  ];
  const title = isCareer ? "Career" : "People";
  const [list, more] = longList(ordered, (span) => jobRow(entity, span, scale), 6, title);
  return section(
    title,
    jobs.length,
    h("div.career", dated.length > 0 && axis(scale, first, last), list),
    more,
  );
}

/** "2019-07" as 2019.5. With `closing`, the end of that year or month. */
function moment(date, closing = false) {
  const [year, month] = date.split("-").map((part) => parseInt(part));
  return month ? year + (month - !closing) / 12 : year + closing;
}

/** A bar runs from the first date that the fact gives to the last, or to today if it still holds. */
function spanOf(fact) {
  const { start, end, time, first_seen: firstSeen, last_seen: lastSeen } = fact.qualifiers;
  const first = start ?? time ?? firstSeen ?? end;
  if (!first) return { fact };
  const last = moment(end ?? lastSeen ?? time ?? first, true);
  const goesOn = !end && !lastSeen && fact.bounds?.current_until;
  const today = moment(new Date().toISOString());
  return { fact, from: moment(first), to: goesOn ? Math.max(today, last) : last };
}

function axis(scale, first, last) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => last - first <= 7 * n) ?? 2000;
  const years = Array.from({ length: 8 }, (_, n) => step * (Math.ceil(first / step) + n));
  const inside = years.filter((year) => scale(year) > 0.03 && scale(year) < 0.97);
  return h(
    "div.axis",
    inside.map((year) => place(h("span", String(year)), scale(year))),
  );
}

function jobRow(entity, { fact, from, to }, scale) {
  const { role, office, start, end, ended, future } = fact.qualifiers;
  const other = fact.subject.id === entity.id ? fact.object : fact.subject;
  const student = fact.relation === "STUDIED_AT" && "as a student";
  const what = dotted(
    role ?? office,
    student,
    future && "future",
    isOwn(fact) && "added by a user",
  );
  const when = period(fact.qualifiers) || (ended ? "ended, no dates" : "no dates");
  const label = `${other.name}, ${when}: show the sentences`;
  const heading = h(
    "div.job",
    h("div.main", entityLink(other), " ", h("span.aside", what)),
    evidenceLink("a.when", [fact.id], label, when),
  );
  if (!from) return h("li", heading);
  const bar = evidenceLink(`a.bar.${fact.relation}`, [fact.id], label);
  bar.tabIndex = -1; // the dates lead to the same place
  bar.classList.toggle("open-start", !start);
  bar.classList.toggle("open-end", !end);
  const left = Math.max(0, scale(from) - (start ? 0 : FADE / 2));
  const right = Math.min(1, scale(to) + (end ? 0 : FADE / 2));
  bar.style.width = `${100 * (right - left)}%`;
  return h("li", heading, h("div.track", place(bar, left)));
}

function place(element, share) {
  element.style.left = `${100 * share}%`;
  return element;
}
