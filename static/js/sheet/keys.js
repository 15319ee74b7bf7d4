// The grid is one stop for the Tab key, and the arrow keys move between its cells.
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

document.addEventListener("keydown", (event) => {
  const cell = event.target.closest?.("#grid td");
  if (!cell || !STEPS[event.key]) return;
  event.preventDefault();
  const [down, right] = STEPS[event.key];
  const row = cell.closest("table").rows[cell.parentElement.rowIndex + down];
  const next = row?.cells[Math.min(cell.cellIndex + right, row.cells.length - 1)]?.querySelector("button");
  if (!next) return;
  for (const stop of document.querySelectorAll("#grid [tabindex='0']")) stop.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
