// Draw a neighbourhood as SVG. Nodes and edges are links, so the keyboard reaches them.

import { fill, s, set } from "./dom.js";
import { fan } from "./fan.js";
import { gestures } from "./gestures.js";
import { toned } from "./parts.js";
import { changed, entityAddress, evidenceAddress } from "./route.js";
import { web } from "./web.js";

const ROW = 50; // with a share of the room for second edges
const WIDEST = { focus: 240, name: 170, label: 140 };

/** On how many sides of a hub there is room for its neighbours. */
const sides = () => (innerWidth < 1000 ? 1 : 2);

/** How many neighbours of a hub fit. */
export const rowsIn = (frame) =>
  sides() * Math.max(8, Math.min(14, Math.floor(frame.clientHeight / ROW)));

export function drawPicture(frame, { wide, near }) {
  const asFan = (nodes, edges) => fan(nodes, edges, sides());
  if (!(wide && draw(frame, wide, web))) draw(frame, near, asFan);
}

/** False if the layout finds no room. */
function draw(frame, { nodes, edges }, layout) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const canvas = s("g");
  const svg = s("svg", { role: "group", "aria-label": "Neighbourhood" }, canvas);
  fill(frame, svg); // text can be measured only once it is on the page
  for (const edge of edges) {
    Object.assign(edge, { source: byId.get(edge.from), target: byId.get(edge.to) });
    drawEdge(canvas, edge);
  }
  nodes.forEach((node, n) => drawNode(canvas, node, n === 0));
  const pathOf = layout(nodes, edges);
  if (!pathOf) return false;
  const at = ({ x, y }) => `translate(${x},${y})`;
  function place() {
    for (const node of nodes) set(node.link, { transform: at(node) });
    for (const edge of edges) {
      const [, reach, line, arrow, label] = edge.link.children;
      const d = pathOf(edge);
      [reach, line].forEach((path) => set(path, { d }));
      set(label, { transform: at(edge.box) });
      set(arrow, { transform: `${at(edge.arrow)}rotate(${edge.arrow.angle})` });
    }
  }
  place();
  highlightOnHover(nodes, edges);
  const nodeAt = (element) => nodes.find((node) => node.link.contains(element));
  frame.append(gestures(svg, canvas, nodes, nodeAt, place));
  return true;
}

function drawEdge(canvas, edge) {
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
  edge.box = { width: write(text, edge.label, WIDEST.label, others) + 10, height: 18 };
  set(rect, rectangle(edge.box));
}

function drawNode(canvas, node, isFocus) {
  const [rect, text] = [s("rect"), s("text")];
  node.link = s(
    `a.node${isFocus ? ".focus" : ""}`,
    { href: node.leadsTo ? changed(node.leadsTo) : entityAddress(node) },
    s("title", node.leadsTo ? "Show these" : `${node.name} (${node.type})`),
    rect,
    text,
  );
  canvas.append(toned(node.link, node.type));
  node.width = write(text, node.name, isFocus && sides() > 1 ? WIDEST.focus : WIDEST.name) + 26;
  node.height = isFocus ? 38 : 28;
  set(rect, rectangle(node));
}

/** Put as much of the text in the element as fits, and return its width. */
function write(element, text, widest, suffix = "") {
  const letters = [...text].slice(0, 80);
  element.textContent = text + suffix;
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
