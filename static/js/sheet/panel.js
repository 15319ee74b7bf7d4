// Fills the sheet's one panel from the server, and remembers the way back.
import { byId, onTap } from "../page.js";

export const panel = byId("sheet-panel");
let trail = [];
// How far each panel on the trail was scrolled when it was left.
const scrolled = new Map();

export function openPanel(url) {
  if (panel.open) scrolled.set(trail.length, panel.scrollTop);
  trail = panel.open ? [...trail, url] : [url];
  scrolled.delete(trail.length);
  load();
}

export function openCard(card, place) {
  const query = new URLSearchParams(place ? { card, place } : { card });
  openPanel(`${byId("sheet").dataset.url}/cell?${query}`);
}

const load = () => htmx.ajax("GET", trail.at(-1), { source: panel, target: panel }).catch(() => {});
export const closePanel = () => panel.close();

panel.setAttribute("hx-sync", "this:replace");
panel.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panel) return;
  if (!panel.open) panel.showModal();
  else panel.querySelector("[data-close]").focus();
  panel.scrollTop = scrolled.get(trail.length) ?? 0;
  scrolled.delete(trail.length);
  (panel.querySelector(".log [aria-current]") ?? panel.querySelector(".log > :last-child"))?.scrollIntoView({ block: "center" });
});

onTap("[data-panel]", ({ dataset }) => openPanel(dataset.panel));
onTap("#grid [data-place]", (cell) => openCard(decodeURIComponent(cell.closest("tr").dataset.card), cell.dataset.place));
onTap("[data-about]", ({ dataset }) => openCard(decodeURIComponent(dataset.about)));
onTap("[data-panel-back]", () => {
  trail.pop();
  trail.length ? load() : closePanel();
});

// The coach's marks are saved in the background, perhaps after a panel has been opened.
document.body.addEventListener("sheet:changed", ({ detail }) => detail?.keepsPanel || closePanel());
