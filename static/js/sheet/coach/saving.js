// A mark shows at once, and waits on the phone until the server has it. One request is out at a time, and each
// says what its cells are now, so sending it again does no harm.
import { local } from "../../storage.js";
import { showToast } from "../../toast.js";
import { buttonOf, draw, isMine, markOf, sheet } from "./cells.js";

const PAUSE_MS = 200;
const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;

let timer;
let sending = null;
// Saved, but perhaps not yet in a sheet that was already on its way.
let justSaved = [];

export const dealt = () => document.getElementById("coach-line").dataset.deal;
const shelf = () => `marks:${sheet().dataset.url}:${dealt()}`;
const waitingOn = (key) => local.get(key) ?? [];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `changes` is a list of [cell, mark]. */
export function save(changes) {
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
  const stop = new AbortController();
  const patience = setTimeout(() => stop.abort(), TIMEOUT_MS);
  const reply = await fetch(`${sheet().dataset.url}/marks`, { method: "POST", body, headers: { "HX-Request": "true" }, signal: stop.signal }).catch(() => null);
  clearTimeout(patience);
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

export const sayUnreachable = () => showToast(document.getElementById("coach-line").dataset.unreachable);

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
