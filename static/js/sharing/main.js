// Keeps a shared notebook up with its table, and tells what the others have done.
import { ACTIONS } from "../notebook/actions.js";
import { draw, hooks, keep, kept, outbox } from "../notebook/desk.js";
import { blank, isUntouched } from "../notebook/draft.js";
import { table } from "../notebook/facts.js";
import { LAST_REPLY, PARTING, state } from "../notebook/live.js";
import { byId, showToast } from "../page.js";
import { BACKGROUND, ask, download, parsed } from "../requests.js";
import { openPanel } from "../sheet/panel.js";
import { local } from "../storage.js";
import { answer, promptedStep } from "./prompts.js";

const POLL_MS = 1000;
const SETTLING_MS = 450;
const GIVEN_UP_MS = 4000;
const SHUT_OUT = 410;
const HEARD = `heard:${table.id}`;
const words = JSON.parse(byId("sharing-words").textContent);
const { nextStep } = hooks;
let isPolling = false;
let shown = state.version;
let givingUp;

ACTIONS.prompted = answer;
Object.assign(hooks, {
  // Nobody waits for the card that was shown, so it is asked for after the turn is saved.
  asksLater: ({ target }) => target?.action !== "replace",
  // What the phone had seen at the first tap tells a double entry from a question that was asked twice.
  stamp: ({ saw }) => ({ saw: saw ?? state.shared?.saw }),
  nextStep: (draft, now) => (isUntouched(draft) && now.shared && promptedStep(now)) || nextStep(draft, now),
});

async function poll() {
  const isGone = outbox.failure === "gone";
  if (document.hidden || isPolling || (!isGone && (outbox.failure || outbox.waiting().length))) return;
  isPolling = true;
  const reply = await ask(`${table.url}/table/pulse?unless=${state.version}`, BACKGROUND, { signal: AbortSignal.timeout?.(GIVEN_UP_MS) });
  isPolling = false;
  if (reply?.status === SHUT_OUT) forget();
  else if (reply?.status !== 204 && !isGone) outbox.refresh();
}

// The hand was never this phone's. The page that follows says why it has gone.
function forget() {
  for (const { key } of [...outbox.waiting(), ...outbox.refused()]) local.remove(key);
  for (const key of [LAST_REPLY, "grid", HEARD, PARTING]) local.remove(key);
  document.body.hidden = true;
  location.reload();
}

// A guest isn't told what happened before they came. The replies to waiting changes would talk over it.
function tellNews() {
  if (outbox.waiting().length) return;
  const { news } = state.shared;
  const heard = local.get(HEARD);
  const fresh = news.filter(([number]) => heard !== null && number > heard);
  local.set(HEARD, Math.max(heard ?? 0, news.at(-1)?.[0] ?? 0));
  if (fresh.length) showToast([state.done, ...fresh.map(([, text]) => text)].filter(Boolean).join(" "));
}

// A thumb may be on its way to an answer, so a draft that another phone has overtaken goes only once it lies still.
function dropOvertaken() {
  clearTimeout(givingUp);
  const { last } = state.shared;
  if (!last || kept.target || !(kept.saw < last.id) || kept.by !== last.by || kept.kind !== last.kind) return;
  const draft = kept;
  givingUp = setTimeout(() => {
    if (kept !== draft) return dropOvertaken();
    keep(blank());
    showToast(words.logged);
  }, GIVEN_UP_MS);
}

// Another phone's turn changes the pad's buttons, and a thumb may be on its way to one of the old ones.
function holdStill() {
  if (!state.shared.isNews || !isUntouched(kept)) return;
  const pad = byId("pad");
  pad.classList.add("settling");
  const fading = byId("answers").animate({ opacity: [0.3, 1] }, SETTLING_MS);
  fading.onfinish = fading.oncancel = () => pad.classList.remove("settling");
}

function follow() {
  if (!state.shared) {
    local.remove(HEARD);
    return location.reload();
  }
  if (state.version === shown) return tellNews();
  shown = state.version;
  holdStill();
  const panel = document.querySelector("#sheet-panel[open] #table-panel");
  if (panel) refreshPanel(panel);
  else tellNews();
  dropOvertaken();
}

async function refreshPanel(panel) {
  local.set(HEARD, state.shared.news.at(-1)?.[0] ?? 0);
  const fresh = parsed(await download(`${table.url}/table`, BACKGROUND)).getElementById(panel.id);
  if (!fresh) return;
  Idiomorph.morph(panel, fresh);
  htmx.process(panel);
}

document.addEventListener("sheet:shown", follow);
if (words.polls) setInterval(poll, POLL_MS);
if (location.hash === "#table") {
  history.replaceState(null, "", location.pathname);
  openPanel(`${table.url}/table`);
}
if (state.shared) {
  local.set(PARTING, words.parted);
  tellNews();
}
draw();
