// The layout for a hub: a row for each edge, on one or both sides, so that nothing can overlap.

import { groupBy } from "./dom.js";

const ROW = 38;
const GAP = 10;
const TRUNK = 44; // from the focus of a fan to where its edges run level

/** Places the nodes, and returns the function that gives an edge its path. */
export function fan([focus, ...others], edges, sides) {
  const far = (edge) => (edge.source === focus ? edge.target : edge.source);
  const spokes = new Map(groupBy(edges, far).map((group) => [far(group[0]), group]));
  const relationOf = (node) => spokes.get(node)[0].facts[0]?.relation ?? node.leadsTo.relation;
  // What points at the focus goes to the left, as far as it can, so that rows read as sentences.
  const outward = ([node]) => spokes.get(node)[0].source === focus;
  const ordered = groupBy(others, relationOf)
    .sort((a, b) => outward(a) - outward(b))
    .flat();
  const half = Math.ceil(ordered.length / sides);
  Object.assign(focus, { x: 0, y: 0 });
  const columns =
    sides === 1
      ? [[1, ordered]]
      : [
          [-1, ordered.slice(0, half)],
          [1, ordered.slice(half)],
        ];
  for (const [side, column] of columns) {
    const rows = column.flatMap((node) => spokes.get(node));
    const run = Math.max(...rows.map((edge) => edge.box.width)) + 3 * GAP;
    for (const node of column) {
      const own = spokes.get(node);
      node.x = side * (focus.width / 2 + TRUNK + run + node.width / 2);
      node.y = ROW * (rows.indexOf(own[0]) + (own.length - rows.length) / 2);
      own.forEach((edge, n) =>
        Object.assign(edge, { run, shift: ROW * 0.6 * (n - (own.length - 1) / 2) }),
      );
    }
  }
  return (edge) => spoke(edge, focus, far(edge));
}

function spoke(edge, focus, node) {
  const side = Math.sign(node.x - focus.x) || 1;
  const root = [focus.x + side * (focus.width / 2 + 2), focus.y];
  const tip = [node.x - side * (node.width / 2 + 2), node.y + edge.shift / 2];
  const level = [tip[0] - side * edge.run, node.y + edge.shift];
  const bend = (root[0] + level[0]) / 2;
  Object.assign(edge.box, { x: (level[0] + tip[0]) / 2, y: level[1] });
  // An arrow to the focus stands before the bend, since the edges all meet after it.
  const inward = edge.target === focus;
  const [x, y] = inward ? level : tip;
  edge.arrow = { x, y, angle: inward === side > 0 ? 180 : 0 };
  const straight = [tip[0] - side * 1.5 * GAP, level[1]];
  return `M${root}C${bend},${root[1]} ${bend},${level[1]} ${level}L${straight}L${tip}`;
}
