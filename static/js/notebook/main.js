// Starts the entry pad: hands each tap to its action, and keeps the page up with the server.
import { closePanel } from "../sheet/panel.js";
import { ACTIONS, correct, editTurn, switchTo } from "./actions.js";
import { watchCheck } from "./check.js";
import { begin, draft, draw, fold, isFolded, keep, kept, now, outbox } from "./desk.js";
import * as drafts from "./draft.js";
import { table, words } from "./facts.js";
import { catchUp } from "./live.js";
import { watchLog } from "./log.js";
import { drawCards } from "./view.js";

const CHECK_MS = 5000;

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button) return;
  const isAnswerByKey = detail === 0 && button.closest("#answers");
  const { dataset } = button;
  if (dataset.do) ACTIONS[dataset.do](JSON.parse(dataset.value ?? "null"));
  else if (button.id === "fold") fold(!isFolded);
  else if (dataset.seat) keep(drafts.withSeat(draft(), Number(dataset.seat)));
  else if ("pick" in dataset) keep(drafts.withCard(draft(), decodeURIComponent(dataset.pick)));
  else if (dataset.kind) switchTo(dataset.kind);
  else if (dataset.ask) begin({ ...drafts.blank(), by: table.me, cards: JSON.parse(dataset.ask) });
  else if (dataset.mend) {
    closePanel();
    correct({ action: "mend", mend: JSON.parse(dataset.mend), base: Number(dataset.version) }, words.edits.mend);
  }
  // The row takes the focus rather than a button in it, so that a second Enter picks nothing.
  if (isAnswerByKey && !isFolded && !["receiver", "panel"].includes(dataset.do)) {
    document.querySelector(kept.step === "cards" ? "#grid [data-pick]" : "#answers").focus();
  }
});

watchLog(editTurn);
watchCheck(correct);

// Another tab, or another of my devices, may have logged something meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());
window.addEventListener("storage", ({ key }) => key?.includes(`outbox:${table.id}`) && outbox.refresh());
// A shared notebook has a quicker poll of its own.
setInterval(() => document.hidden || now().shared || outbox.check(now().version), CHECK_MS);
document.addEventListener("courier:tried", ({ detail }) => detail.id === table.id && outbox.refresh());
window.addEventListener("online", () => outbox.refresh());
document.addEventListener("sheet:narrow", (event) => {
  if (isFolded) return;
  event.preventDefault();
  fold(true);
});
document.addEventListener("sheet:shown", () => drawCards(draft(), isFolded));
document.body.addEventListener("sheet:changed", () => outbox.refresh());

catchUp();
draw();
outbox.refresh();
