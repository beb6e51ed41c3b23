// Facts in plain words. Every view takes them from here, so none can leave out a denial.

import { conjugated } from "./verbs.js";

const DOUBTS = {
  possible: "possibly",
  necessary: "required",
  intended: "planned",
  conditional: "conditional",
  question: "asked",
  reported: "reportedly",
};

export const isNamed = (entity) => !["Concept", "Time"].includes(entity.type);

export const isOwn = (fact) => Boolean(fact.qualifiers.added_by);

/** A fact's verb in pieces. Those that withhold the assertion go through `stress`. */
export function verb(fact, stress = (word) => (word === "not" ? "NOT" : word)) {
  const [before, after] = conjugated(fact);
  const doubt = fact.modality && stress(DOUBTS[fact.modality] ?? fact.modality);
  const pieces = [doubt, before, fact.negated && stress("not"), after].filter(Boolean);
  return pieces.flatMap((piece) => [" ", piece]).slice(1);
}

/** A fact's relation, whatever its status and dates. */
export function relationWords({ relation, language, written }) {
  return verb({ relation, language, written, qualifiers: {} }).join("");
}

export const sentence = (fact) => `${fact.subject.name} ${verb(fact).join("")} ${fact.object.name}`;

/** The class that colours a fact. */
export function standing(fact) {
  if (fact.asserted) return isOwn(fact) ? "own" : "asserted";
  return fact.negated !== (fact.modality === "denied") ? "denied" : "doubted";
}

/** "2019-05-03" as "3 May 2019". What is no ISO date stays as it is. */
export function day(date) {
  const [, year, month, number] = date?.match(/^(\d{4})-(\d\d)(?:-(\d\d))?$/) ?? [];
  const name = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ")[month - 1];
  return name ? [Number(number), name, year].filter(Boolean).join(" ") : date;
}

export const asOf = (date) => `as of ${day(date.slice(0, 7))}`;

export function period({ start, end, time, ended, ended_by: over, last_seen: seen }) {
  if (start && end) return `${day(start)} – ${day(end)}`;
  if (end) return `until ${day(end)}`;
  const last = over ? `ended by ${day(over)}` : ended ? start && "ended" : seen && asOf(seen);
  return [start ? `from ${day(start)}` : day(time), last].filter(Boolean).join(", ");
}

/** "engineer · 2019 – 2021 · according to Jo Berg" */
export function details({ qualifiers, attributed_to: speaker }) {
  const { role, office, detail, amount, currency, share, about, place, added_by } = qualifiers;
  return dotted(
    role?.toLowerCase() !== office && role, // the verb has the office
    detail,
    amount && `${amount.replace(/(?<=^\d+)(?=(\d{3})+(\.|$))/g, ",")} ${currency ?? ""}`.trim(),
    share && `${share}%`,
    about && `about “${about}”`,
    period(qualifiers),
    place && `in ${place}`,
    speaker && `according to ${speaker}`,
    added_by && "added by a user",
  );
}

/** A document's title, or else its file's name. */
export const headline = ({ title, document }) => title ?? document.split("/").at(-1);

/** An entity's aliases, without those that only add a genitive to one of its names. */
export function otherNames({ name, aliases }) {
  const words = new Set([name, ...aliases].flatMap((each) => [each, ...each.split(" ")]));
  const owner = (alias) => (alias.match(/(\S+?)(['’:]s|['’])$/i) ?? alias.match(/(.+)s$/))?.[1];
  return aliases.filter((alias) => !words.has(owner(alias)));
}

const folded = (text) =>
  ` ${text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[\p{P}\s]/gu, " ")
    .toLowerCase()}`;

/** Makes a test for texts that have words beginning with each of the typed ones. */
export function hasWords(typed) {
  const words = folded(typed).split(" ").filter(Boolean);
  return (text) => (text = folded(text)) && words.every((word) => text.includes(` ${word}`));
}

export function shortened(text, most = 100) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most).join("").trimEnd()}…` : text;
}

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Only a confirmed fact is certain. */
export const percent = (share) => `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;

export function counted(number, singular, plural = `${singular}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? singular : plural}`;
}
