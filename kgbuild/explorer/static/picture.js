// Draw entities and facts as SVG. Nodes and edges are links, so the keyboard reaches them.

import { fill, h, s, set } from "./dom.js";
import { fan } from "./fan.js";
import { gestures } from "./gestures.js";
import { toned } from "./parts.js";
import { changed, entityAddress, evidenceAddress } from "./route.js";
import { web } from "./web.js";
import { standing } from "./wording.js";

const ROW = 50; // with a share of the room for second edges
const WIDEST = { focus: 240, name: 170, label: 160 };
export const ROOMY = { focus: 320, name: 280, label: 240 }; // where the reader has chosen the nodes
const LEGEND = {
  asserted: "Asserted",
  doubted: "Unconfirmed",
  denied: "Denied",
  own: "Added by a user",
};

/** On how many sides of a hub there is room for its neighbours. */
const sides = () => (innerWidth < 1000 ? 1 : 2);

/** How many neighbours of a hub fit. */
export const rowsIn = (frame) =>
  sides() * Math.max(8, Math.min(14, Math.floor(frame.clientHeight / ROW)));

export function legend(facts) {
  const present = new Set(facts.map(standing));
  const kinds = Object.entries(LEGEND).filter(([name]) => present.has(name));
  return kinds.map(([name, text]) => h(`span.key.${name}`, text));
}

/** Returns the one of the two that there was room for. */
export function drawNeighbourhood(frame, { wide, near }) {
  const asFan = (nodes, edges) => fan(nodes, edges, sides());
  if (wide && drawPicture(frame, wide, web)) return wide;
  drawPicture(frame, near, asFan);
  return near;
}

/**
 * False if the layout finds no room. `moved` is told when nodes have new places.
 * With `expand`, each node has a button that calls it.
 */
export function drawPicture(
  frame,
  { nodes, edges, label = "Neighbourhood", moved, expand, widest = WIDEST },
  layout,
) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const canvas = s("g");
  const svg = s("svg", { role: "group", "aria-label": label }, canvas);
  fill(frame, svg); // text can be measured only once it is on the page
  for (const edge of edges) {
    Object.assign(edge, { source: byId.get(edge.from), target: byId.get(edge.to) });
    drawEdge(canvas, edge, widest);
  }
  for (const node of nodes) drawNode(canvas, node, widest, expand);
  for (const { link, source, target } of edges) link.ends = [source.link, target.link];
  const pathOf = layout(nodes, edges, frame.getBoundingClientRect());
  if (!pathOf) return false;
  const at = ({ x, y }) => `translate(${x},${y})`;
  function place() {
    for (const node of nodes) set(node.link.parentNode, { transform: at(node) });
    for (const edge of edges) {
      const [, reach, line, arrow, label] = edge.link.children;
      const d = pathOf(edge);
      [reach, line].forEach((path) => set(path, { d }));
      set(label, { transform: at(edge.box) });
      set(arrow, { transform: `${at(edge.arrow)}rotate(${edge.arrow.angle})` });
    }
    moved?.();
  }
  place();
  highlightOnHover(nodes, edges);
  const nodeAt = (element) => nodes.find((node) => node.link.contains(element));
  frame.append(gestures(svg, canvas, nodes, nodeAt, place));
  return true;
}

function drawEdge(canvas, edge, widest) {
  const description = `${edge.source.name} ${edge.label} ${edge.target.name}`;
  const ids = edge.facts.map((fact) => fact.id);
  const [rect, text] = [s("rect"), s("text")];
  edge.link = s(
    `a.edge.${edge.standing}`,
    {
      href: ids.length ? evidenceAddress(ids) : changed(edge.target.leadsTo),
      "data-facts": ids.join(",") || null,
      "aria-label": description,
    },
    s("title", description),
    s("path.reach"),
    s("path.line"),
    s("path.arrow", { d: "M0,0L-9,-4L-9,4Z" }),
    s("g.label", rect, text),
  );
  canvas.append(edge.link);
  const others = ids.length > 1 ? ` +${ids.length - 1}` : "";
  edge.box = { width: write(text, edge.label, widest.label, others) + 10, height: 18 };
  set(rect, rectangle(edge.box));
}

function drawNode(canvas, node, widest, expand) {
  const { isFocus } = node;
  const [rect, text] = [s("rect"), s("text")];
  node.link = s(
    `a.node${isFocus ? ".focus" : ""}`,
    { href: node.leadsTo ? changed(node.leadsTo) : entityAddress(node) },
    s("title", node.leadsTo ? "Show these" : `${node.name} (${node.type})`),
    rect,
    text,
  );
  canvas.append(s("g", toned(node.link, node.type)));
  node.width = write(text, node.name, isFocus && sides() > 1 ? widest.focus : widest.name) + 26;
  node.height = isFocus ? 38 : 28;
  set(rect, rectangle(node));
  if (!expand) return;
  const transform = `translate(${node.width / 2 - 4},${-node.height / 2})`;
  const button = {
    role: "button",
    "aria-label": `Expand ${node.name}`,
    onclick: () => expand(node),
  };
  const plus = s("path", { d: "M-4,0H4M0,-4V4" });
  node.link.after(
    s("g.grow", { transform, ...button }, s("title", "Expand"), s("circle", { r: 8 }), plus),
  );
}

/** Put as much of the text in the element as fits, and return its width. */
function write(element, text, widest, suffix = "") {
  const letters = [...text].slice(0, 80);
  element.textContent = letters.join("") + suffix;
  while (element.getComputedTextLength() > widest && letters.pop()) {
    element.textContent = `${letters.join("").trimEnd()}…${suffix}`;
  }
  return element.getComputedTextLength();
}

function rectangle({ width, height }) {
  return { x: -width / 2, y: -height / 2, width, height, rx: height / 2 };
}

function highlightOnHover(nodes, edges) {
  function highlight(node) {
    const touching = edges.filter((edge) => edge.source === node || edge.target === node);
    const near = new Set([node, ...touching.flatMap((edge) => [edge, edge.source, edge.target])]);
    for (const each of [...nodes, ...edges])
      each.link.classList.toggle("faded", Boolean(node) && !near.has(each));
  }
  // Not on "mouseenter", which also fires when a new picture appears under a resting pointer.
  for (const node of nodes)
    set(node.link, { onmousemove: () => highlight(node), onmouseleave: () => highlight(null) });
}
