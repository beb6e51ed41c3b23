// What to draw around an entity: few enough nodes to read, and a count of what is left out.

import { groupBy } from "./dom.js";
import { counted, doubt, inSchema, isNamed, relationWords, standing, verb } from "./wording.js";

const SPARSE = 8; // up to this many neighbours, their own neighbours are drawn too
const WEB = 14; // the nodes in such a picture
const BUNDLES = 5; // relations whose undrawn facts get a count of their own

/** `factsOf(entity)` gives a neighbour's facts. `rows` is the room for the edges of a hub. */
export async function neighbourhood(focus, facts, { factsOf, rows, skip }) {
  const ranked = inTurns(facts.toSorted(byWorth(focus)), (fact) => fact.relation);
  const neighbours = unique(ranked.map((fact) => otherEnd(fact, focus)));
  if (neighbours.length > SPARSE) return hub(focus, facts, neighbours, rows, skip);

  const further = await Promise.all(neighbours.filter(isNamed).map(telling(factsOf)));
  const outer = inTurns(further.flat(), ({ via }) => via.id);
  const nodes = unique([focus, ...neighbours, ...outer.map(({ fact, via }) => otherEnd(fact, via))]);
  const drawn = nodes.slice(0, Math.min(WEB, rows));
  const edges = edgesOf(unique([...facts, ...outer.map(({ fact }) => fact)]), drawn);
  return { nodes: drawn.map((node) => ({ ...node })), edges, isHub: false };
}

/** Beyond the first step, only schema relations between names are worth the room. */
const telling = (factsOf) => async (via) =>
  (await factsOf(via))
    .filter((fact) => inSchema(fact.relation) && isNamed(otherEnd(fact, via)))
    .sort(byWorth(via))
    .slice(0, WEB)
    .map((fact) => ({ fact, via }));

function hub(focus, facts, neighbours, rows, skip) {
  const relations = new Set(facts.map((fact) => fact.relation));
  const room = neighbours.length <= rows ? rows : rows - Math.min(relations.size, BUNDLES + 1, rows >> 2);
  const start = skip < neighbours.length ? skip : 0;
  const drawn = neighbours.slice(start, start + room);
  const edges = edgesOf(facts, [focus, ...drawn]);
  const shown = new Set(edges.flatMap((edge) => edge.facts));
  const left = facts.filter((fact) => !shown.has(fact));
  const next = { skip: start + room < neighbours.length ? start + room : null };
  const bundles = relations.size > 1 ? bundled(left, rows - room, next) : left.length ? [bundle(left, next)] : [];
  const spokes = bundles.map((more) => ({ from: focus.id, to: more.id, label: more.label, facts: [], standing: "more" }));
  const nodes = [focus, ...drawn, ...bundles].map((node) => ({ ...node }));
  return { nodes, edges: [...edges, ...spokes], isHub: true };
}

/** One node for each of the commonest relations, which leads to it, and one for all the rest. */
function bundled(facts, room, next) {
  const groups = groupBy(facts, (fact) => fact.relation).sort((a, b) => b.length - a.length);
  const own = groups.slice(0, groups.length > room ? room - 1 : room);
  const rest = groups.slice(own.length).flat();
  const bundles = own.map((group) => bundle(group, { relation: group[0].relation, skip: null }));
  return rest.length ? [...bundles, { ...bundle(rest, next), label: "other relations" }] : bundles;
}

function bundle(facts, leadsTo) {
  const { relation } = facts[0];
  const name = counted(facts.length, "more fact");
  return { id: `more ${relation}`, name, type: "more", label: relationWords(relation), leadsTo };
}

/** Facts between two nodes share an edge, but a claim never shares one with an asserted fact. */
function edgesOf(facts, nodes) {
  const ids = new Set(nodes.map((node) => node.id));
  const within = facts.filter((fact) => ids.has(fact.subject.id) && ids.has(fact.object.id));
  const key = (fact) => [[fact.subject.id, fact.object.id].sort(), standing(fact)].join();
  return groupBy(within, key).map((group) => {
    const [lead] = group.sort(byWorth());
    const words = [doubt(lead), verb(lead)].filter(Boolean).join(": ");
    return {
      from: lead.subject.id,
      to: lead.object.id,
      label: words,
      facts: group,
      standing: standing(lead),
    };
  });
}

function byWorth(from) {
  const worth = (fact) =>
    8 * inSchema(fact.relation) +
    4 * (!from || isNamed(otherEnd(fact, from))) +
    2 * fact.asserted +
    !fact.qualifiers.ended / 2 +
    fact.confidence;
  return (a, b) => worth(b) - worth(a);
}

/** The first of each group, then the second of each, so that no group crowds out the others. */
function inTurns(items, keyOf) {
  const lateness = (item) => (item.relation && !inSchema(item.relation) ? 3 : 0);
  return groupBy(items, keyOf)
    .flatMap((group) => group.map((item, turn) => ({ item, turn: turn + lateness(item) })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);
}

const otherEnd = (fact, entity) => (fact.subject.id === entity.id ? fact.object : fact.subject);

const unique = (items) => [...new Map(items.map((item) => [item.id, item])).values()];
