// One tap moves a mark on: cross, tick, maybe, none.
import { session } from "../../storage.js";
import { buttonOf, cellOf, isMine, markOf, sheet } from "./cells.js";
import { dealt, save } from "./saving.js";

const NEXT = { "": "no", no: "yes", implied: "yes", yes: "maybe", twice: "maybe", maybe: "" };
const MOST_UNDONE = 100;

const shelf = () => `unmarks:${sheet().dataset.url}:${dealt()}`;
const past = () => session.get(shelf()) ?? [];

/** As one step that can be undone. `changes` is a list of [cell, mark]. */
export function mark(changes) {
  const possible = changes.filter(([cell]) => buttonOf(cell) && isMine(buttonOf(cell)));
  if (!possible.length) return;
  remember([...past(), possible.map(([cell]) => [cell, markOf(buttonOf(cell))])]);
  save(possible);
}

function remember(steps) {
  session.set(shelf(), steps.slice(-MOST_UNDONE));
  showUndo();
}

function undo() {
  const steps = past();
  if (steps.length) save(steps.pop());
  remember(steps);
}

function showUndo() {
  if (sheet()) document.getElementById("undo-mark").disabled = !past().length;
}

// It comes before the handler that opens a cell's panel, which is left with the app's own marks.
document.addEventListener("click", (event) => {
  const button = sheet() && event.target.closest("#grid [data-place]");
  if (button && isMine(button)) {
    event.stopPropagation();
    mark([[cellOf(button), button.matches(".open") ? NEXT[button.dataset.mark ?? ""] : ""]]);
  } else if (event.target.closest("#undo-mark")) {
    undo();
  }
}, true);

document.addEventListener("sheet:shown", showUndo);
showUndo();
