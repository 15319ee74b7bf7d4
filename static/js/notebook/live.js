// The notebook as the server last told it, and as it will stand once the waiting changes have arrived.
import { byId, showToast } from "../page.js";
import { parsedSheet } from "../sheet/merge.js";
import { showSheet } from "../sheet/refresh.js";
import { local, session } from "../storage.js";
import { followsTurnOrder } from "./draft.js";
import { seats, table, withShown, words } from "./facts.js";
import { afterLeaving } from "./leaving.js";
import { isAnswer, played, shownCards } from "./queue.js";

export const LAST_REPLY = "last-reply";
const UNSAID = `unsaid:${table.id}`;
// A shared page leaves here what to say if the notebook is no longer shared when it is next opened.
export const PARTING = `parting:${table.id}`;
const language = document.documentElement.lang;

// Until the first tap, the replies to waiting changes must not talk over it.
let parting = null;
export let state = JSON.parse(byId("pad-state").textContent);

function parse(html) {
  const reply = parsedSheet(html);
  return [JSON.parse(reply.getElementById("pad-state").textContent), reply.getElementById("sheet")];
}

export function receive(html, isFresh = true) {
  const [next, sheet] = parse(html);
  const done = isFresh && next.done;
  // The set-up was corrected, or that was undone, so the pad's own buttons are out of date.
  if (next.setup !== table.setup) {
    if (done) session.set(UNSAID, done);
    return location.reload();
  }
  if (done) showToast(parting ?? done);
  state = next;
  showSheet(sheet);
  local.set(LAST_REPLY, { id: table.id, language, html });
}

// With no connection the page comes from the phone's cache, and may be older than the last reply,
// or show deductions that have since been turned off.
export function catchUp() {
  if (!state.shared && (parting = local.get(PARTING))) {
    local.remove(PARTING);
    addEventListener("click", () => (parting = null), { once: true, capture: true });
  }
  // The set-up form sends the phone here when it has saved something, which is then the step to undo.
  if (location.hash === "#corrected") {
    history.replaceState(null, "", location.pathname);
    if (state.undo) session.set(UNSAID, state.undo.text);
  }
  if (parting || session.get(UNSAID)) showToast(parting ?? session.get(UNSAID));
  session.remove(UNSAID);
  const kept = local.get(LAST_REPLY);
  if (kept?.id !== table.id || kept.language !== language) return;
  const [next, sheet] = parse(kept.html);
  const isLowered = next.version === state.version && sheet.dataset.help === "coach";
  if ((next.version > state.version || isLowered) && next.setup === table.setup) receive(kept.html, false);
}

function askingOn(now) {
  const following = now.nextAsker === null ? [null] : seats.map((step) => (now.nextAsker + step) % seats.length);
  return { ...now, nextAsker: following.find((next) => ![...now.out, ...now.away, ...now.at.gone].includes(next)) ?? following[0] };
}

// Only the server knows where some changes lead. No asker is then preselected, since a wrong one makes false passes.
const unknown = (now, label) => ({ ...now, nextAsker: null, lastQuestion: null, readBack: label, undo: null });

function after(now, { change, label, draft }) {
  const readBack = withShown(label, shownCards(change));
  const { action, seat } = change;
  if (change.seating !== table.seating) return unknown(now, readBack);
  if (action === "size") return now;
  if (action === "away") return change.away ? askingOn({ ...now, readBack, away: [...now.away, seat] }) : back(now, seat, readBack);
  const at = draft?.kind === "leaves" && action !== "replace" ? afterLeaving(now.at, draft) : now.at;
  if (!(draft && ["add", "amend", "asker"].includes(action))) return unknown({ ...now, at }, readBack);
  const out = draft.correct === false ? [...now.out, draft.by] : now.out;
  const nextAsker = followsTurnOrder(draft) ? draft.by + 1 : now.nextAsker;
  return askingOn({ ...now, at, out, nextAsker, readBack, lastQuestion: draft.kind === "question" ? draft : null });
}

const back = (now, seat, label) => unknown({ ...now, away: now.away.filter((other) => other !== seat) }, label);

function step(now, item) {
  const { action } = item.change;
  if (isAnswer(item)) return { ...now, undo: null };
  if (["undo", "redo"].includes(action)) return unknown(now, item.label);
  return { ...after(now, item), undo: { name: action === "add" ? words.lastTurn : words.edit, text: item.label } };
}

export function expected(waiting) {
  const now = played(waiting, state, step);
  // Nobody should undo blind, so only a step that the pad can read back is offered.
  return waiting.length ? { ...now, base: waiting.at(-1).change.id, redo: now.undone?.undo } : { ...now, base: state.version };
}
