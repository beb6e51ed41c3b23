// The small pieces that several views are made of.

import { h } from "./dom.js";
import { pinButton } from "./pins.js";
import { entityAddress, evidenceAddress } from "./route.js";
import { details, isOwn, percent, shortened, standing, verb } from "./wording.js";

const BUILT_IN = [
  "Person",
  "Organization",
  "Location",
  "Event",
  "Object",
  "Time",
  "Concept",
  "more",
];

/** Colour an element by a type. One of the user's own gets a hue from its name. */
export function toned(element, type) {
  const hue = [...type].reduce((sum, letter) => (sum * 31 + letter.charCodeAt()) % 360, 0);
  const tone = `light-dark(oklch(0.55 0.17 ${hue}), oklch(0.78 0.13 ${hue}))`;
  if (BUILT_IN.includes(type)) element.classList.add(type);
  else element.style.setProperty("--tone", tone);
  return element;
}

export const typeDot = ({ type }) => toned(h("span.dot", { title: type }), type);

/** A name is set apart, so that one in Arabic cannot turn the words around it. */
export const nameOf = (entity) => h("bdi", shortened(entity.name));

export function entityLink(entity) {
  return h("a.entity", { href: entityAddress(entity) }, typeDot(entity), nameOf(entity));
}

/** "Jo Berg works at Acme", which on Jo Berg's own page is just "works at Acme". */
export function statement(fact, hereId) {
  const end = (entity) =>
    entity.id === hereId ? h("span.here", nameOf(entity)) : entityLink(entity);
  const badge = (word) => h(`span.badge.${standing(fact)}`, word);
  return h(
    "span.statement",
    fact.subject.id !== hereId && end(fact.subject),
    " ",
    h("span.verb", verb(fact, badge)),
    " ",
    end(fact.object),
  );
}

/** Opens the sentences behind some facts. */
export function evidenceLink(selector, factIds, label, ...content) {
  const attributes = { href: evidenceAddress(factIds), "data-facts": factIds.join(",") };
  return h(selector, { ...attributes, title: label, "aria-label": label }, content);
}

export function proofLink(factIds, confidence) {
  const label = `Show the sentences (confidence ${percent(confidence)})`;
  return evidenceLink("a.proof", factIds, label, percent(confidence));
}

export function row(main, aside, ...actions) {
  return h("li", h("div.main", main, aside ? h("div.aside", aside) : null), actions);
}

export function factRow(fact, hereId) {
  const proof = isOwn(fact)
    ? evidenceLink("a.proof.own", [fact.id], "Show what the user cited", "user")
    : proofLink([fact.id], fact.confidence);
  return row(statement(fact, hereId), details(fact), proof, pinButton(fact));
}

/** A page with a column to read on the left, and something larger on the right. */
export function twoColumns(heading, lists, ...stage) {
  return h("div.two-columns", h("header.identity", heading), lists, h("div.stage", stage));
}
