// The entry pad: turns taps into drafts, and finished drafts into changes for the outbox.
import { closePanel, openPanel } from "../sheet/panel.js";
import { session } from "../storage.js";
import { nextStep } from "./choices.js";
import * as drafts from "./draft.js";
import { catchUp, expected, receive, seatAfter } from "./live.js";
import { watchLog } from "./log.js";
import "./offline.js";
import { Outbox } from "./outbox.js";
import { cardName, seatName, table, words } from "./table.js";
import { drawKnownCards, drawOutbox, drawPad, pauseTaps } from "./view.js";

const DRAFT = `draft:${table.id}:${table.seating}`;
const STEP_PAUSE_MS = 300;
const SAVE_PAUSE_MS = 600;

const outbox = new Outbox((html) => { receive(html); draw(); }, draw);
const now = () => expected(outbox.waiting());
let isFolded = session.get("folded") === table.id;
let kept = session.get(DRAFT) ?? drafts.blank();
if (!kept.cards.every(cardName)) kept = drafts.blank();

// Until someone is tapped, the asker follows the turn order.
const draft = () => (kept.by === null && drafts.followsTurnOrder(kept) ? { ...kept, by: now().nextAsker } : kept);

function draw() {
  drawPad(draft(), now(), nextStep(draft(), now(), isFolded), isFolded);
  drawOutbox(outbox);
}

function keep(next) {
  kept = next;
  session.set(DRAFT, next);
  draw();
}

function fold(folded) {
  isFolded = folded;
  session.set("folded", folded && table.id);
  pauseTaps(STEP_PAUSE_MS);
  draw();
}

function begin(next) {
  closePanel();
  fold(false);
  keep(next);
}

function label({ by, cards, kind, answerers }) {
  const answer = kind === "question" ? ` → ${answerers.map(seatName).join(", ") || words.nobody}` : "";
  return `${by === null ? "" : `${seatName(by)}: `}${cards.map(cardName).join(", ")}${answer}`;
}

function save(finished) {
  outbox.add({ action: "add", ...finished.target, entries: drafts.entriesOf(finished) }, label(finished));
  pauseTaps(SAVE_PAUSE_MS);
  const next = drafts.blank(drafts.leadsToPeek(finished) ? "peek" : "question");
  // The server may find nothing to note in a question with a card missed, and the turn passes all the same.
  const isUncertain = finished.kind === "question" && drafts.isPartial(finished) && !finished.target;
  keep(isUncertain ? { ...next, by: seatAfter(finished.by, now().out) } : next);
}

function advance(next) {
  if (!next.due.length) return save(next);
  pauseTaps(STEP_PAUSE_MS);
  keep(next);
}

function correct(change, what = words.changing) {
  outbox.add({ base: now().base, ...change }, what);
  keep(drafts.isUntouched(kept) ? drafts.blank() : kept);
}

const asQuestion = () => (kept.kind === "question" ? draft() : drafts.blank("question", kept.target));

const ACTIONS = {
  answer(seat) {
    if (table.everyoneAnswers) keep({ ...draft(), answerers: drafts.toggled(kept.answerers, seat) });
    else advance(drafts.withAnswerers(draft(), [seat]));
  },
  close: () => advance(drafts.withAnswerers(draft(), table.everyoneAnswers ? kept.answerers : [])),
  seen: (card) => advance(drafts.withSeen(draft(), card)),
  save: (details) => save({ ...draft(), ...details }),
  missed: () => keep({ ...asQuestion(), missed: true, seen: {}, step: "cards" }),
  excuse: () => keep({ ...asQuestion(), step: "excuse" }),
  excused(seat) {
    pauseTaps(STEP_PAUSE_MS);
    const answerers = kept.answerers.filter((other) => other !== seat);
    keep({ ...draft(), answerers, excused: drafts.toggled(kept.excused, seat), step: "cards" });
  },
  cancel() {
    pauseTaps(SAVE_PAUSE_MS);
    keep(kept.step === "cards" ? drafts.blank() : { ...kept, step: "cards", answerers: table.everyoneAnswers ? kept.answerers : [] });
  },
  asker: (by) => by !== now().lastQuestion.by && correct({ action: "asker", by }),
  undo() {
    pauseTaps(STEP_PAUSE_MS);
    correct({ action: "undo" }, words.undoing);
  },
  redo() {
    pauseTaps(STEP_PAUSE_MS);
    correct({ action: "redo" });
  },
  unfold: () => fold(false),
  panel: (name) => openPanel(`${table.url}/sheet/${name}`),
  dismiss: (key) => outbox.dismiss(key),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.do) ACTIONS[dataset.do](JSON.parse(dataset.value ?? "null"));
  else if (button.id === "fold") fold(!isFolded);
  else if (dataset.seat) keep(drafts.withSeat(draft(), Number(dataset.seat)));
  else if ("card" in dataset) keep(drafts.withCard(draft(), dataset.card));
  else if (dataset.kind) begin(switched(dataset.kind));
  else if (dataset.ask) begin({ ...drafts.blank(), by: table.me, cards: JSON.parse(dataset.ask) });
  else if (dataset.mend) {
    closePanel();
    correct({ action: "mend", mend: Number(dataset.mend), base: Number(dataset.version) });
  }
});

// Cards that were tapped before "Someone accused" are the accusation's.
function switched(kind) {
  const next = drafts.blank(kind, kept.target);
  return kind === "accusation" && kept.kind === "question" ? { ...next, by: kept.by, cards: kept.cards } : next;
}

watchLog((edit, { turn, check, draft: start }) => {
  const target = { action: edit, turn, check };
  if (edit === "replace") return begin({ ...drafts.blank(start.kind, target), ...start });
  if (edit === "insert") return begin(drafts.blank("question", target));
  closePanel();
  correct(edit === "delete" ? target : { ...target, action: "ignore", ignored: edit === "ignore" });
});

// Another tab, or another of my devices, may have logged something meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());
window.addEventListener("storage", ({ key }) => key?.includes(`outbox:${table.id}`) && outbox.refresh());
window.addEventListener("online", () => outbox.refresh());
document.addEventListener("sheet:shown", drawKnownCards);
document.body.addEventListener("sheet:changed", () => outbox.refresh());

catchUp();
drawKnownCards();
draw();
outbox.refresh();
