// Starts the entry pad: hands each tap to its action, and keeps the page up with the server.
import { byId } from "../page.js";
import { BACKGROUND, download, parsed } from "../requests.js";
import { closePanel, openCard, openPanel } from "../sheet/panel.js";
import { showView } from "../sheet/refresh.js";
import { local } from "../storage.js";
import { ACTIONS, correct, switchTo } from "./actions.js";
import { begin, draft, draw, isHeld, keep, kept, now, outbox } from "./desk.js";
import * as drafts from "./draft.js";
import { table, words } from "./facts.js";
import { catchUp } from "./live.js";
import "./panels.js";
import { drawCards } from "./view.js";

const CHECK_MS = 5000;
const IDLE_MS = 3000;

const pick = (card) => (now().isOver && drafts.isUntouched(kept) ? openCard(card) : keep({ ...drafts.withCard(draft(), card), tapped: card }));
const ending = () => byId("sheet").dataset.ending;
let shownEnding = ending();

// The case file opens when somebody wins or I am wrong, whichever phone logs it.
function followEnding() {
  const isNew = ending() && ending() !== shownEnding;
  shownEnding = ending();
  if (!isNew) return;
  byId("accusing").close();
  if (!kept.target && now().isOver) keep(drafts.blank());
  openPanel(`${table.url}/ending?unveil`);
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  // A held pad still has the buttons of the turn that was just sent, and the tap is meant for those that follow.
  const isEarly = isHeld() && button?.closest("#pad");
  if (isEarly) draw();
  if (!button || (isEarly && (button.disabled || !button.offsetParent))) return;
  const isAnswerByKey = detail === 0 && button.closest(".keys");
  const { dataset, dataset: { do: action } } = button;
  if (action) ACTIONS[action](JSON.parse(dataset.value ?? "null"));
  else if ("pick" in dataset) pick(decodeURIComponent(dataset.pick));
  else if (dataset.kind) switchTo(dataset.kind);
  else if (dataset.ask) begin({ ...drafts.blank(), by: table.me, cards: JSON.parse(dataset.ask) });
  else if (dataset.mend) {
    closePanel();
    correct({ action: "mend", mend: JSON.parse(dataset.mend), base: Number(dataset.version) }, words.edits.mend);
  }
  // The row takes the focus rather than a button in it, so that a second Enter picks nothing.
  if (isAnswerByKey && !["receiver", "seat"].includes(action)) {
    draw();
    [...document.querySelectorAll(kept.step === "cards" ? "[data-pick]" : "#answers")].find((one) => one.offsetParent)?.focus();
  }
});

// Another tab, or another of my devices, may have logged something meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());
window.addEventListener("storage", ({ key }) => key?.includes(`outbox:${table.id}`) && outbox.refresh());
// A shared notebook has a quicker poll of its own.
setInterval(() => document.hidden || now().shared || outbox.check(now().version), CHECK_MS);
document.addEventListener("courier:tried", ({ detail }) => detail.id === table.id && outbox.refresh());
window.addEventListener("online", () => outbox.refresh());
document.addEventListener("sheet:shown", () => drawCards(draft()));
document.addEventListener("sheet:shown", followEnding);
document.body.addEventListener("sheet:changed", () => outbox.refresh());

// For whoever prefers the grid, it is there before the server answers. Until then it is dimmed, if it may be behind.
const grid = () => byId("grid");
const gridKey = `${table.id} ${document.documentElement.lang}`;
if (!grid().dataset.stamp && local.get("grid")?.key === gridKey) grid().replaceWith(parsed(local.get("grid").html));
const isCurrent = (one) => one?.dataset.stamp === byId("sheet").dataset.stamp;
let idle;
document.addEventListener("sheet:shown", () => {
  clearTimeout(idle);
  if (isCurrent(grid())) local.set("grid", { key: gridKey, html: grid().outerHTML });
  else if (!top.phone) idle = setTimeout(fetchGrid, IDLE_MS);
});

// Between turns, in case the connection goes. A phone alone has none to lose.
async function fetchGrid() {
  const next = parsed(await download(byId("sheet").dataset.url, BACKGROUND)).getElementById("grid");
  if (!isCurrent(next) || isCurrent(grid())) return;
  grid().replaceWith(next);
  document.dispatchEvent(new Event("sheet:shown"));
  showView(document.documentElement.dataset.shows);
}

catchUp();
showView(document.documentElement.dataset.shows);
draw();
outbox.refresh();
