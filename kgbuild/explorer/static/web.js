// Layouts with curved edges. Each places the nodes, and returns what gives an edge its path.

import { border, bounds, overlap } from "./boxes.js";
import { groupBy } from "./dom.js";

const TRIES = 12; // of which the clearest is kept
const ROOM = 14; // around a node
const SPOTS = 90; // that a new node on a board is tried at
const BOW = 44; // between edges that join the same two nodes
const REPULSION = 900;
const GRAVITY = 0.06;
const AXES = ["x", "y"];

/** Edges that join the same two nodes each get a lane. */
function inLanes(edges) {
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
}

/** A path: in one row if the frame has room for it, and else downward. */
export function chain(nodes, edges, frame) {
  inLanes(edges);
  const step = Math.max(...edges.map((edge) => edge.box.width)) + 70;
  const isRow = sum(nodes, (node) => node.width) + step * edges.length < frame.width;
  let left = 0;
  nodes.forEach((node, n) => {
    Object.assign(node, isRow ? { x: left + node.width / 2, y: 0 } : { x: 0, y: 110 * n });
    left += node.width + step;
  });
  return arc;
}

/** A board: nodes that have a place keep it, and each new one takes the clearest spot near its ties. */
export function grown(nodes, edges) {
  inLanes(edges);
  const placed = nodes.filter((node) => Number.isFinite(node.x + node.y));
  while (placed.length < nodes.length) {
    const tiesOf = (node) => edges.filter((edge) => ends(edge).includes(node));
    const settled = (node) =>
      tiesOf(node).filter((edge) => ends(edge).some((end) => placed.includes(end)));
    const worth = (node) => 1000 * settled(node).length + tiesOf(node).length;
    const node = without(nodes, placed).reduce((a, b) => (worth(b) > worth(a) ? b : a));
    const own = settled(node);
    const others = edges.filter((edge) => ends(edge).every((end) => placed.includes(end)));
    others.forEach(arc);
    const middle = placed.length ? bounds(placed) : { x: 0, y: 0 };
    const anchor = own.length ? without(ends(own[0]), [node])[0] : middle;
    const spots = range(SPOTS).map((n) => {
      const [angle, radius] = [2.39996 * n, 150 + (n * (own.length ? 300 : 900)) / SPOTS]; // a sunflower
      Object.assign(node, {
        x: anchor.x + 1.4 * radius * Math.cos(angle),
        y: anchor.y + radius * Math.sin(angle),
      });
      own.forEach(arc);
      return { x: node.x, y: node.y, cost: crowding(node, own, placed, others) + radius / 200 };
    });
    const { x, y } = spots.reduce((a, b) => (b.cost < a.cost ? b : a));
    placed.push(Object.assign(node, { x: Math.round(x), y: Math.round(y) }));
  }
  return arc;
}

/** What a new node and its edges would cover or cross, and how near it would be to other nodes. */
function crowding(node, own, placed, others) {
  const labels = (edges) => edges.map((edge) => edge.box);
  const [mine, theirs] = [
    [node, ...labels(own)],
    [...placed, ...labels(others)],
  ];
  const covered = [...pairs(mine), ...mine.flatMap((a) => theirs.map((b) => [a, b]))];
  const distance = (other) => Math.hypot((node.x - other.x) / 1.4, node.y - other.y);
  return (
    20 * covered.filter(([a, b]) => overlap(a, b, ROOM)).length +
    3 * sum(own, (edge) => under(edge, without(theirs, ends(edge)))) +
    3 * sum(others, (edge) => under(edge, mine)) +
    sum(own, (edge) => others.filter((other) => cross(edge, other)).length) +
    sum(placed, (other) => 4000 / (1 + distance(other) ** 2))
  );
}

/** A few nodes: springs from a tidy start, and then what overlaps is pushed apart. Null if crowded. */
export function web(nodes, edges) {
  inLanes(edges);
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
    return 3 * under(edge, without(nodes, ends(edge))) + under(edge, labels);
  });
  const crossings = pairs(edges).filter(([e, f]) => cross(e, f)).length;
  const { width, height } = bounds(nodes);
  return hidden + crossings + Math.max(width, height) / 100;
}

/** The number of these boxes that an edge runs under. */
function under(edge, boxes) {
  const points = range(20).map((n) => ({ ...edge.at(n / 20), width: 0, height: 0 }));
  return boxes.filter((box) => points.some((point) => overlap(box, point, 3))).length;
}

function cross(one, other) {
  const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const straddles = (e, f) => turn(...ends(e), f.source) * turn(...ends(e), f.target) < 0;
  return straddles(one, other) && straddles(other, one);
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
