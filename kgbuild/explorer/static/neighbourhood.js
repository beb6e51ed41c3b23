// What to draw around an entity: few enough nodes to read, and a count of what is left out.

import { groupBy } from "./dom.js";
import { byWorth, inTurns, otherEnd, ranked } from "./ranking.js";
import { inSchema } from "./verbs.js";
import { counted, isNamed, isOwn, relationWords, standing, verb } from "./wording.js";

const SPARSE = 11; // up to this many neighbours, their own neighbours are drawn too
const WEB = 15; // the nodes in such a picture
const BUNDLES = 6; // the most counts of undrawn facts
const SMALLEST_BUNDLE = 6; // fewer facts of one relation are counted among the others
const FIRST_AGAIN = {
  id: "more",
  name: "Back to the first",
  type: "more",
  label: "no more",
  leadsTo: { skip: null },
};

/**
 * The nodes and edges `near` the focus, which comes first, and if they are few, a `wide` choice.
 * `factsOf(entity)` gives a neighbour's facts. `rows` is the room for the edges of a hub.
 */
export async function neighbourhood(focus, facts, { factsOf, rows, skip }) {
  const endsOf = (some) => unique(ranked(some, focus).map((fact) => otherEnd(fact, focus)));
  const neighbours = endsOf(facts);
  const near = hub(focus, facts, neighbours, rows, skip);
  if (neighbours.length > Math.min(SPARSE, rows / 2)) return { near };

  const tied = endsOf(facts.filter((fact) => fact.asserted)).filter(isNamed);
  const outer = inTurns(
    (await Promise.all(tied.map(telling(factsOf)))).flat(),
    ({ via }) => via.id,
  );
  const all = unique([focus, ...neighbours, ...outer.map(({ fact, via }) => otherEnd(fact, via))]);
  const nodes = all.slice(0, Math.min(WEB, rows)).map(drawable);
  const edges = edgesOf(unique([...facts, ...outer.map(({ fact }) => fact)]), nodes);
  return { near, wide: { nodes, edges } };
}

/** Beyond the first step, only schema relations between names are worth the room. */
const telling = (factsOf) => async (via) =>
  (await factsOf(via))
    .filter((fact) => inSchema(fact.relation) && isNamed(otherEnd(fact, via)))
    .sort(byWorth(via))
    .slice(0, WEB)
    .map((fact) => ({ fact, via }));

/** As many neighbours as there are rows, from the one at `skip`, and counts of the other facts. */
function hub(focus, facts, neighbours, rows, skip) {
  const most = Math.min(BUNDLES, Math.floor(rows / 4));
  const needed = neighbours.length > rows ? bundled(facts, most, {}).length : 0;
  const start = skip < neighbours.length ? skip : 0;
  const end = start + rows - needed;
  const drawn = [focus, ...neighbours.slice(start, end)];
  const edges = edgesOf(facts, drawn);
  const later = new Set(neighbours.slice(end).map(({ id }) => id));
  const left = facts.filter((fact) => later.has(otherEnd(fact, focus).id));
  const bundles = bundled(left, needed, { skip: end });
  if (start && !left.length) bundles.push(FIRST_AGAIN);
  const spoke = ({ id, label }) => ({ from: focus.id, to: id, label, facts: [], standing: "more" });
  return { nodes: [...drawn, ...bundles].map(drawable), edges: [...edges, ...bundles.map(spoke)] };
}

/** A copy for the picture to place. The first is the focus. */
const drawable = (node, n) => ({ ...node, isFocus: n === 0 });

/** A node for each of the commonest relations, which leads to it, and one that leads onward. */
function bundled(facts, room, onward) {
  const groups = groupBy(facts, (fact) => fact.relation).sort((a, b) => b.length - a.length);
  if (groups.length < 2) return groups.map((group) => bundle(group, onward));
  const own = groups.slice(0, room - 1).filter((group) => group.length >= SMALLEST_BUNDLE);
  const rest = groups.slice(own.length).flat();
  const bundles = own.map((group) => bundle(group, { relation: group[0].relation, skip: null }));
  return rest.length ? [...bundles, { ...bundle(rest, onward), label: "other" }] : bundles;
}

function bundle(facts, leadsTo) {
  const { relation } = facts[0];
  const name = counted(facts.length, "more fact");
  return { id: `more ${relation}`, name, type: "more", label: relationWords(facts[0]), leadsTo };
}

/** Facts between two nodes share an edge, but a claim never shares one with an asserted fact. */
export function edgesOf(facts, nodes) {
  const ids = new Set(nodes.map((node) => node.id));
  const within = facts.filter((fact) => ids.has(fact.subject.id) && ids.has(fact.object.id));
  const key = (fact) => [[fact.subject.id, fact.object.id].sort(), standing(fact)].join();
  return groupBy(within, key).map((group) => {
    const [lead] = group.sort(byWorth());
    return {
      from: lead.subject.id,
      to: lead.object.id,
      label: verb(lead).join("") + (isOwn(lead) ? " (user)" : ""),
      facts: group,
      standing: standing(lead),
    };
  });
}

const unique = (items) => [...new Map(items.map((item) => [item.id, item])).values()];
