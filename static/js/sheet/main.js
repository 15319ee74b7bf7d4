// Starts the sheet on a page.
import { all, byId, onTap } from "../page.js";
import { session } from "../storage.js";
import "./coach/card.js";
import "./panel.js";
import "./refresh.js";
import "./suppose.js";

// One tap hides the page from a neighbour. It stays hidden through a reload.
const cover = byId("cover");

onTap("[data-cover]", () => {
  session.set("covered", location.pathname);
  cover.showModal();
});
cover.addEventListener("close", () => session.remove("covered"));
if (session.get("covered") === location.pathname) cover.showModal();

// The grid's cells are one stop for the Tab key, and the arrow keys move between them.
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const cellsOf = (row) => [...(row?.querySelectorAll("[data-place]") ?? [])];

document.addEventListener("keydown", (event) => {
  const cell = event.target.closest?.("#grid [data-place]");
  if (!cell || !STEPS[event.key]) return;
  event.preventDefault();
  const [down, right] = STEPS[event.key];
  const [rows, row] = [all("#grid [data-card]"), cell.closest("tr")];
  const cells = cellsOf(rows[rows.indexOf(row) + down]);
  const next = cells[Math.min(cellsOf(row).indexOf(cell) + right, cells.length - 1)];
  if (!next) return;
  for (const stop of all("#grid [tabindex='0']")) stop.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
