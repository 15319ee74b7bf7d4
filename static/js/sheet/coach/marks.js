// My own marks in the coach's grid. A cell is named as [card, place].
import { byId, showToast } from "../../page.js";
import { ask } from "../../requests.js";
import { local, session } from "../../storage.js";

export const sheet = () => document.querySelector('#sheet[data-help="coach"]');

export function rowOf(card) {
  return [...(sheet()?.querySelectorAll("#grid [data-card]") ?? [])].find((row) => decodeURIComponent(row.dataset.card) === card);
}

export const buttonOf = ([card, place]) => rowOf(card)?.querySelector(`[data-place="${place}"]`);

const cellOf = (button) => [decodeURIComponent(button.closest("[data-card]").dataset.card), button.dataset.place];

// The app's own marks can't be changed, but one of mine that goes against them can be rubbed out.
const isMine = (button) => button.matches(".open, [data-mark]");

function markOf(button) {
  const shown = button.dataset.mark ?? "";
  return { implied: "", twice: "yes" }[shown] ?? shown;
}

function draw(cell, mark) {
  const button = buttonOf(cell);
  if (!button || markOf(button) === mark) return;
  if (mark) button.dataset.mark = mark;
  else delete button.dataset.mark;
}

// A mark shows at once, and waits on the phone until the server has it. One request is out at a time, and each
// says what its cells are now, so sending it again does no harm.
const PAUSE_MS = 200;
const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;

let timer;
let sending = null;
// Saved, but perhaps not yet in a sheet that was already on its way.
let justSaved = [];

const dealt = () => byId("coach-line").dataset.deal;
const shelf = () => `marks:${sheet().dataset.url}:${dealt()}`;
const waitingOn = (key) => local.get(key) ?? [];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `changes` is a list of [cell, mark]. */
function save(changes) {
  const others = waitingOn(shelf()).filter(([cell]) => !changes.some(([changed]) => isSame(cell, changed)));
  local.set(shelf(), [...others, ...changes]);
  justSaved = [];
  for (const change of changes) draw(...change);
  sendIn(PAUSE_MS);
}

function sendIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(flush, milliseconds);
}

/** Whether the server has every mark, once it has been tried. */
export async function flush() {
  while (sending) await sending;
  if (!sheet() || !waitingOn(shelf()).length) return true;
  sending = send(shelf()).finally(() => (sending = null));
  return (await sending) && flush();
}

async function send(key) {
  const changes = waitingOn(key);
  const body = new URLSearchParams([["deal", dealt()], ...changes.flatMap(([[card, place], mark]) => [["card", card], ["place", place], ["mark", mark]])]);
  const reply = await ask(`${sheet().dataset.url}/marks`, {}, { method: "POST", body, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
  // Anything else may be a hotel's sign-in page, or a game whose cards are covered just now.
  const isSettled = reply?.status === 204 || reply?.status === 409;
  document.body.classList.toggle("marks-waiting", !isSettled);
  if (!isSettled) {
    sendIn(RETRY_MS);
    return false;
  }
  const left = waitingOn(key).filter((change) => !changes.some((sent) => isSame(sent, change)));
  if (left.length) local.set(key, left);
  else local.remove(key);
  justSaved = reply.ok ? changes : [];
  if (!left.length) document.body.dispatchEvent(new CustomEvent("sheet:changed", { detail: { keepsPanel: true } }));
  return true;
}

export const sayUnreachable = () => showToast(byId("coach-line").dataset.unreachable);

function redraw() {
  if (!sheet()) return;
  const overtaken = justSaved.filter(([cell, mark]) => buttonOf(cell) && isMine(buttonOf(cell)) && markOf(buttonOf(cell)) !== mark);
  justSaved = [];
  const waiting = waitingOn(shelf());
  for (const change of [...overtaken, ...waiting]) draw(...change);
  if (overtaken.length) document.body.dispatchEvent(new Event("sheet:stale"));
  if (waiting.length && !sending) sendIn(PAUSE_MS);
}

document.addEventListener("sheet:shown", redraw);
addEventListener("online", flush);
redraw();

// One tap moves a mark on: cross, tick, maybe, none.
const NEXT = { "": "no", no: "yes", implied: "yes", yes: "maybe", twice: "maybe", maybe: "" };
const MOST_UNDONE = 100;

const undone = () => `unmarks:${sheet().dataset.url}:${dealt()}`;
const past = () => session.get(undone()) ?? [];

/** As one step that can be undone. `changes` is a list of [cell, mark]. */
export function mark(changes) {
  const possible = changes.filter(([cell]) => buttonOf(cell) && isMine(buttonOf(cell)));
  if (!possible.length) return;
  remember([...past(), possible.map(([cell]) => [cell, markOf(buttonOf(cell))])]);
  save(possible);
}

function remember(steps) {
  session.set(undone(), steps.slice(-MOST_UNDONE));
  showUndo();
}

function undo() {
  const steps = past();
  if (steps.length) save(steps.pop());
  remember(steps);
}

function showUndo() {
  if (sheet()) byId("undo-mark").disabled = !past().length;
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
