// The layout for a few nodes: springs from a tidy start, and then what overlaps is pushed apart.

import { border, bounds, overlap } from "./boxes.js";
import { groupBy } from "./dom.js";

const TRIES = 12; // of which the clearest is kept
const ROOM = 14; // around a node
const BOW = 44; // between edges that join the same two nodes
const REPULSION = 900;
const GRAVITY = 0.06;
const AXES = ["x", "y"];

/** Places the nodes, and returns the function that gives an edge its path, or null if crowded. */
export function web(nodes, edges) {
  for (const group of groupBy(edges, (edge) => [edge.from, edge.to].sort().join())) {
    group.forEach((edge, n) => {
      const lane = (n - (group.length - 1) / 2) * (edge.from < edge.to ? 1 : -1);
      Object.assign(edge, {
        bow: BOW * lane,
        labelAt: 0.5 + lane / 5,
        length: 110 + 30 * group.length,
      });
    });
  }
  let best = { cost: Infinity };
  for (let turn = 0; turn < TRIES; turn++) {
    const cost = settle(nodes, edges, turn) ? clutter(nodes, edges) : Infinity;
    if (cost < best.cost) best = { cost, places: nodes.map(({ x, y }) => ({ x, y })) };
  }
  if (!best.places) return null;
  nodes.forEach((node, n) => Object.assign(node, best.places[n]));
  return arc;
}

/** Whether it ends with nothing overlapping. */
function settle(nodes, edges, turn) {
  arrangeAsTree(nodes, edges, turn);
  const clashing = pairs([
    ...nodes.map((node) => ({ box: node, movers: [node] })),
    ...edges.map((edge) => ({ box: edge.box, movers: ends(edge) })),
  ]);
  for (let tick = 0; tick < 150; tick++) {
    relax(nodes, edges, 0.99 ** tick);
    if (tick > 110) separate(clashing, edges);
  }
  return range(40).some(() => !separate(clashing, edges));
}

/** One step: nodes repel each other, edges seek their length, and all drift to the centre. */
function relax(nodes, edges, heat) {
  function part(a, b, byDistance) {
    const gap = { x: a.x - b.x, y: a.y - b.y };
    const distance = Math.hypot(gap.x, gap.y) || 1;
    const share = (heat * byDistance(distance)) / distance;
    for (const axis of AXES) {
      a[axis] += share * gap[axis];
      b[axis] -= share * gap[axis];
    }
  }
  for (const [a, b] of pairs(nodes)) part(a, b, (distance) => REPULSION / Math.max(distance, 20));
  for (const edge of edges) part(...ends(edge), (distance) => 0.3 * (edge.length - distance));
  for (const node of nodes) for (const axis of AXES) node[axis] *= 1 - heat * GRAVITY;
}

/** Rings around the focus, each branch in a sector of its own. Each turn has another order. */
function arrangeAsTree(nodes, edges, turn) {
  const shuffled = (node) => Math.sin((nodes.indexOf(node) + 1) * turn * 12.9898);
  const branches = new Map([[nodes[0], { node: nodes[0], children: [] }]]);
  for (const [node, branch] of branches) {
    const ends = edges.map(({ source, target }) =>
      source === node ? target : target === node && source,
    );
    for (const next of ends.filter(Boolean).sort((a, b) => shuffled(a) - shuffled(b))) {
      if (branches.has(next)) continue;
      branches.set(next, { node: next, children: [] });
      branch.children.push(branches.get(next));
    }
  }
  const leaves = ({ children }) => sum(children, leaves) || 1;
  function spread(branch, depth, from, width) {
    branch.node.x = 140 * depth * Math.cos(from + width / 2);
    branch.node.y = 140 * depth * Math.sin(from + width / 2);
    for (const child of branch.children) {
      const share = (width * leaves(child)) / leaves(branch);
      spread(child, depth + 1, from, share);
      from += share;
    }
  }
  spread(branches.get(nodes[0]), 0, turn, 2 * Math.PI);
}

/** Push each overlapping pair apart the shorter way, and say if there was one. */
function separate(clashing, edges) {
  edges.forEach(arc);
  let moved = false;
  for (const [a, b] of clashing) {
    const depths = overlap(a.box, b.box, a.movers.length === 1 ? ROOM : 2);
    if (!depths) continue;
    const axis = depths.x < depths.y ? "x" : "y";
    const push = (Math.sign(a.box[axis] - b.box[axis]) || 1) * (depths[axis] / 2 + 1);
    const [ofA, ofB] = [without(a.movers, b.movers), without(b.movers, a.movers)];
    ofA.forEach((node) => (node[axis] += push));
    ofB.forEach((node) => (node[axis] -= push));
    // A label that lies on its own node, or on its twin, needs a longer edge.
    if (!ofA.length) stretch(...b.movers);
    moved = true;
  }
  return moved;
}

function stretch(a, b) {
  for (const axis of AXES) {
    const step = (a[axis] - b[axis]) / 40;
    a[axis] += step;
    b[axis] -= step;
  }
}

/** How hard a picture is to read: edges under nodes and labels, crossings, and its spread. */
function clutter(nodes, edges) {
  const hidden = sum(edges, (edge) => {
    const labels = without(edges, [edge]).map((other) => other.box);
    const points = range(20).map((n) => ({ ...edge.at(n / 20), width: 0, height: 0 }));
    const covers = (box) => points.some((point) => overlap(box, point, 3));
    return 3 * without(nodes, ends(edge)).filter(covers).length + labels.filter(covers).length;
  });
  const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const straddles = (e, f) => turn(...ends(e), f.source) * turn(...ends(e), f.target) < 0;
  const crossings = pairs(edges).filter(([e, f]) => straddles(e, f) && straddles(f, e)).length;
  const { width, height } = bounds(nodes);
  return hidden + crossings + Math.max(width, height) / 100;
}

/** The edge's path. Its label and arrow are put in place too. */
function arc(edge) {
  const { source: a, target: b, bow } = edge;
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const control = {
    x: (a.x + b.x) / 2 - (2 * bow * (b.y - a.y)) / length,
    y: (a.y + b.y) / 2 + (1.5 * bow * (b.x - a.x)) / length,
  };
  const [start, end] = [border(a, control), border(b, control)];
  const along = (axis, t) =>
    (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * end[axis];
  edge.at = (t) => ({ x: along("x", t), y: along("y", t) });
  Object.assign(edge.box, edge.at(edge.labelAt));
  edge.arrow = {
    ...end,
    angle: (Math.atan2(end.y - control.y, end.x - control.x) * 180) / Math.PI,
  };
  return `M${start.x},${start.y}Q${control.x},${control.y} ${end.x},${end.y}`;
}

const ends = (edge) => [edge.source, edge.target];

const without = (items, others) => items.filter((item) => !others.includes(item));

const pairs = (items) => items.flatMap((a, n) => items.slice(n + 1).map((b) => [a, b]));

const range = (length) => [...Array(length).keys()];

const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
