// Where the reader was at each step in the history, so that Back returns there.

const places = new Map();
let here = { lists: new Map() };

const scrollers = () => [document.scrollingElement, ...document.querySelectorAll(".scrolls")];
const links = () => [...document.querySelectorAll("main a")];

/** How many rows each long list shows, by its name. */
export const listLengths = () => here.lists;

/** Call this while the last view is still on the screen. */
export function leavePlace() {
  if (here.isShown) {
    here.scrolls = scrollers().map((each) => each.scrollTop);
    here.link = links().indexOf(document.activeElement);
  }
  here.isShown = false;
  const step = history.state?.step ?? Math.random();
  history.replaceState({ ...history.state, step }, "");
  here = places.get(step) ?? places.set(step, { lists: new Map() }).get(step);
}

/** Call this once the view is drawn. Returns whether the reader has been here before. */
export function returnToPlace() {
  here.isShown = true;
  if (!here.scrolls) return false;
  scrollers().forEach((each, n) => (each.scrollTop = here.scrolls[n] ?? 0));
  if (document.activeElement === document.body) links()[here.link]?.focus({ preventScroll: true });
  return true;
}
