// Which of an entity's facts come first, in its list and in its picture.

import { groupBy } from "./dom.js";
import { inSchema } from "./verbs.js";
import { isNamed } from "./wording.js";

export const otherEnd = (fact, entity) =>
  fact.subject.id === entity.id ? fact.object : fact.subject;

/** The best of each relation first. Open relations are many, so they join in some turns later. */
export function ranked(facts, entity) {
  const delay = (fact) => 3 * !inSchema(fact.relation) + 2 * !isNamed(otherEnd(fact, entity));
  return inTurns(facts.toSorted(byWorth(entity)), (fact) => fact.relation, delay);
}

export function byWorth(entity) {
  const worth = (fact) =>
    8 * inSchema(fact.relation) +
    4 * (!entity || isNamed(otherEnd(fact, entity))) +
    2 * fact.asserted +
    !fact.qualifiers.ended / 2 +
    fact.confidence;
  return (a, b) => worth(b) - worth(a);
}

/** The first of each group, then the second of each, so that no group crowds out the others. */
export function inTurns(items, keyOf, delay = () => 0) {
  return groupBy(items, keyOf)
    .flatMap((group) => group.map((item, turn) => ({ item, turn: turn + delay(item) })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}
