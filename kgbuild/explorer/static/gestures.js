// Drag nodes, and pan and zoom the picture, by mouse or by touch.

import { bounds } from "./boxes.js";
import { byId, h } from "./dom.js";

const MARGIN = 28;
const LARGEST = 1.15; // the scale at which a small picture is shown
const READABLE = 0.9; // the scale below which the evidence panel does not push a picture
const [LEAST, MOST] = [0.2, 4];
const TREMOR = 4; // pixels that the pointer may move during a click

/** Returns the zoom buttons. `nodeAt` gives an element's node, and `moved` redraws after a drag. */
export function gestures(svg, canvas, nodes, nodeAt, moved) {
  const view = { x: 0, y: 0, scale: 1 };
  const size = () => svg.getBoundingClientRect();
  function show(change) {
    const { x, y, scale } = Object.assign(view, change);
    canvas.setAttribute("transform", `translate(${x},${y})scale(${scale})`);
  }
  let fitted = null; // the view that `fit` last gave
  function fit(least = 0) {
    const [all, { width, height }] = [bounds(nodes), size()];
    const most = Math.min(LARGEST, width / (all.width + MARGIN), height / (all.height + MARGIN));
    const scale = Math.max(least, most);
    show((fitted = { x: width / 2 - scale * all.x, y: height / 2 - scale * all.y, scale }));
  }
  /** The reader's own zoom is kept. With evidence open, so are readable labels and the chosen edge. */
  function resized() {
    const isBeside = !byId("evidence").hidden;
    if (Object.keys(view).every((key) => view[key] === fitted[key])) {
      fit(isBeside && innerWidth > 1000 ? READABLE : 0);
      if (isBeside) reveal();
      fitted = { ...view };
    }
  }
  function reveal() {
    const edge = svg.querySelector(".selected");
    if (!edge) return;
    const boxes = [edge, ...edge.ends].map((each) => each.getBoundingClientRect());
    const hiddenLeft = size().left + MARGIN / 2 - Math.min(...boxes.map(({ left }) => left));
    const hiddenRight = Math.max(...boxes.map(({ right }) => right)) + MARGIN / 2 - size().right;
    show({ x: view.x + Math.max(0, hiddenLeft) - Math.max(0, hiddenRight) });
  }
  /** The point under the pointer, or else the centre, stays where it is. */
  function magnify(factor, pointer) {
    const { left, top, width, height } = size();
    const [x, y] = pointer ? [pointer.x - left, pointer.y - top] : [width / 2, height / 2];
    const scale = Math.max(Math.min(LEAST, view.scale), Math.min(MOST, view.scale * factor));
    const ratio = scale / view.scale;
    show({ x: x - (x - view.x) * ratio, y: y - (y - view.y) * ratio, scale });
  }

  const pressed = new Map(); // each pointer's last event
  let [start, node, dragged] = [];
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const on = (type, listener) => svg.addEventListener(type, listener, { passive: false });
  on("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) pressed.clear();
    pressed.set(event.pointerId, event);
    [start, node, dragged] = [event, nodeAt(event.target), false];
  });
  on("pointermove", (event) => {
    const last = event.buttons && pressed.get(event.pointerId);
    if (!last || !(dragged ||= distance(event, start) > TREMOR)) return;
    svg.setPointerCapture(event.pointerId); // from now on, letting go follows no link
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((each) => each !== event);
    const [dx, dy] = [event.x - last.x, event.y - last.y];
    if (other) magnify(distance(event, other) / distance(last, other) || 1, other);
    else if (!node) show({ x: view.x + dx, y: view.y + dy });
    else {
      Object.assign(node, { x: node.x + dx / view.scale, y: node.y + dy / view.scale });
      moved();
    }
  });
  for (const type of ["pointerup", "pointercancel"])
    on(type, (event) => pressed.delete(event.pointerId));
  on("dragstart", (event) => event.preventDefault()); // or the browser would drag the link
  on("wheel", (event) => {
    event.preventDefault();
    magnify(2 ** (-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
  });

  fit();
  new ResizeObserver(() => svg.isConnected && resized()).observe(svg);
  const button = (text, title, onclick) =>
    h("button", { title, "aria-label": title, onclick }, text);
  return h(
    "div.zoom",
    button("+", "Zoom in", () => magnify(1.3)),
    button("−", "Zoom out", () => magnify(1 / 1.3)),
    button("Fit", "Fit the picture", () => fit()),
  );
}
