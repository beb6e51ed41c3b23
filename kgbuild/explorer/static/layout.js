// Where nodes and edges go. The first node is the focus. Nodes and labels are boxes with a centre
// (x, y), a width and a height. Each layout returns the function that gives an edge its path.

import { groupBy } from "./dom.js";

const ROW = 38;
const TRIES = 16; // layouts of a web, of which the clearest is kept
const GAP = 10;
const TRUNK = 44; // from the focus of a fan to where its edges run level

/** A hub: a row for each edge, on one or both sides, so that nothing can overlap. */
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
    const run = d3.max(rows, (edge) => edge.box.width) + 3 * GAP;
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

/** A few nodes: springs from a tidy start, and then whatever overlaps is pushed apart. */
export function web(nodes, edges) {
  for (const group of groupBy(edges, (edge) => [edge.from, edge.to].sort().join())) {
    group.forEach(
      (edge, n) => (edge.bow = 60 * (n - (group.length - 1) / 2) * (edge.from < edge.to ? 1 : -1)),
    );
  }
  const tries = d3.range(TRIES).map((turn) => {
    settle(nodes, edges, turn);
    return { cost: clutter(nodes, edges), places: nodes.map(({ x, y }) => ({ x, y })) };
  });
  const best = tries.reduce((a, b) => (b.cost < a.cost ? b : a));
  nodes.forEach((node, n) => Object.assign(node, best.places[n]));
  return arc;
}

function settle(nodes, edges, turn) {
  arrangeAsTree(nodes, edges, turn);
  const force = d3.layout.force().nodes(nodes).links(edges).size([0, 0]);
  force.linkDistance(130).linkStrength(0.8).charge(-1300).gravity(0.1).start();
  for (let tick = 0; tick < 160; tick++) {
    force.tick();
    if (tick > 100) separate(nodes, edges);
  }
  force.stop();
  for (let pass = 0; pass < 60 && separate(nodes, edges); pass++);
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
  const tree = d3.layout.cluster().size([2 * Math.PI, 1]);
  for (const { node, x: angle, depth } of tree.nodes(branches.get(nodes[0]))) {
    node.x = node.px = 140 * depth * Math.cos(angle + turn);
    node.y = node.py = 140 * depth * Math.sin(angle + turn);
  }
}

/** Push each overlapping pair apart the shorter way. A label moves with the ends of its edge. */
function separate(nodes, edges) {
  edges.forEach(arc);
  const bodies = [
    ...nodes.map((node) => [node, [node]]),
    ...edges.map((edge) => [edge.box, [edge.source, edge.target]]),
  ];
  let moved = false;
  for (const [[a, ofA], [b, ofB]] of pairs(bodies)) {
    const room = ofA.length + ofB.length < 4 ? 1.6 * GAP : 2; // labels may all but touch
    const x = (a.width + b.width) / 2 + room - Math.abs(a.x - b.x);
    const y = (a.height + b.height) / 2 + room - Math.abs(a.y - b.y);
    if (x < 1 || y < 1) continue;
    const [axis, depth] = x < y ? ["x", x] : ["y", y];
    const push = ((Math.sign(a[axis] - b[axis]) || 1) * depth) / 2;
    ofA.forEach((node) => nudge(node, axis, push));
    ofB.forEach((node) => nudge(node, axis, -push));
    moved = true;
  }
  return moved;
}

/** D3 takes a node's speed from its previous place, so that moves too. */
function nudge(node, axis, distance) {
  node[axis] += distance;
  node[`p${axis}`] += distance;
}

/** How hard a picture is to read: edges under nodes and labels, crossings, and its spread. */
function clutter(nodes, edges) {
  edges.forEach(arc);
  const ends = (edge) => [edge.source, edge.target];
  const along = ({ source: a, target: b }) =>
    d3.range(0.05, 1, 0.05).map((t) => ({ x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }));
  const covers = (box, { x, y }) =>
    Math.abs(x - box.x) < box.width / 2 && Math.abs(y - box.y) < box.height / 2 + 4;
  const hidden = d3.sum(edges, (edge) => {
    const boxes = [
      ...nodes.filter((node) => !ends(edge).includes(node)),
      ...edges.filter((other) => other !== edge).map((other) => other.box),
    ];
    return boxes.filter((box) => along(edge).some((point) => covers(box, point))).length;
  });
  const turn = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const straddles = (e, f) => turn(...ends(e), f.source) * turn(...ends(e), f.target) < 0;
  const crossings = pairs(edges).filter(([e, f]) => straddles(e, f) && straddles(f, e)).length;
  const { width, height } = bounds(nodes);
  return 2 * hidden + crossings + Math.max(width, height) / 200;
}

function arc(edge) {
  const { source: a, target: b, bow } = edge;
  const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
  const control = {
    x: (a.x + b.x) / 2 - (2 * bow * (b.y - a.y)) / length,
    y: (a.y + b.y) / 2 + (bow * (b.x - a.x)) / length,
  };
  const [start, end] = [border(a, control), border(b, control)];
  edge.box.x = (start.x + end.x) / 4 + control.x / 2;
  edge.box.y = (start.y + end.y) / 4 + control.y / 2;
  edge.arrow = {
    ...end,
    angle: (Math.atan2(end.y - control.y, end.x - control.x) * 180) / Math.PI,
  };
  return `M${start.x},${start.y}Q${control.x},${control.y} ${end.x},${end.y}`;
}

/** Where the line from a box's centre to a point leaves the box. */
function border(box, point) {
  const [dx, dy] = [point.x - box.x, point.y - box.y];
  const share = Math.min(
    1,
    (box.width / 2 + 2) / Math.abs(dx),
    (box.height / 2 + 2) / Math.abs(dy),
  );
  return { x: box.x + share * dx, y: box.y + share * dy };
}

export function bounds(boxes) {
  const [left, right] = d3.extent(boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]));
  const [top, bottom] = d3.extent(
    boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]),
  );
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

const pairs = (items) => items.flatMap((a, n) => items.slice(n + 1).map((b) => [a, b]));
