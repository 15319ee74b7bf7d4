// The notebook as the server last told it, and as it will stand once the waiting changes have arrived.
import { showSheet } from "../sheet/refresh.js";
import { local } from "../storage.js";
import { seats, table } from "./table.js";

const LAST_REPLY = "last-reply";
const language = document.documentElement.lang;

export let state = JSON.parse(document.getElementById("pad-state").textContent);

function parse(html) {
  const reply = new DOMParser().parseFromString(html, "text/html");
  return [JSON.parse(reply.getElementById("pad-state").textContent), reply.getElementById("sheet")];
}

export function receive(html) {
  const [next, sheet] = parse(html);
  // The set-up was corrected, or that was undone, so the pad's own buttons are out of date.
  if (next.setup !== table.setup) return location.reload();
  const isNews = next.version !== state.version;
  state = next;
  showSheet(sheet);
  local.set(LAST_REPLY, { id: table.id, language, html });
  if (isNews) revealNews();
}

// With no connection the page comes from the phone's cache, and may be older than the last reply.
export function catchUp() {
  const kept = local.get(LAST_REPLY);
  if (kept?.id !== table.id || kept.language !== language) return;
  const [next] = parse(kept.html);
  if (next.version > state.version && next.setup === table.setup) receive(kept.html);
}

function revealNews() {
  const cell = document.querySelector("#grid .has.new") ?? document.querySelector("#grid .new");
  cell?.scrollIntoView({ block: "nearest" });
}

// The turns that wait on the phone, less those that were undone there.
function pendingTurns(waiting) {
  const turns = [];
  const undone = [];
  for (const { change } of waiting) {
    if (change.action === "add") turns.push({ ...change.entries[0] });
    else if (change.action === "undo" && turns.length) undone.push(turns.pop());
    else if (change.action === "redo" && undone.length) turns.push(undone.pop());
    else if (change.action === "asker") turns.push({ type: "question", shown: [], ...turns.at(-1), by: change.by });
  }
  return turns;
}

export function seatAfter(seat, out) {
  const following = seats.map((step) => (seat + step + 1) % seats.length);
  return following.find((next) => !out.includes(next)) ?? following[0];
}

export function expected(waiting) {
  if (!waiting.length) return { ...state, base: state.version };
  const turns = pendingTurns(waiting);
  const out = [...state.out, ...turns.filter((turn) => turn.correct === false).map((turn) => turn.by)];
  const actor = turns.findLast((turn) => "by" in turn)?.by;
  const { change } = waiting.at(-1);
  const last = change.action === "add" && turns.at(-1);
  // Undoing a turn that the server has gives it back to its asker.
  const undone = waiting.length === 1 && change.action === "undo" ? state.lastQuestion?.by : undefined;
  return {
    ...state,
    out,
    base: change.id,
    canUndo: true,
    canRedo: change.action === "undo",
    nextAsker: actor === undefined ? (undone ?? state.nextAsker) : seatAfter(actor, out),
    readBack: waiting.at(-1).label,
    lastQuestion: last?.type === "question" ? { by: last.by, answerers: last.shown.map((shown) => shown.by) } : null,
  };
}
