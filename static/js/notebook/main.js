// The entry pad: turns taps into drafts, and finished drafts into changes for the outbox.
import { closePanel, openPanel } from "../sheet/panel.js";
import { session } from "../storage.js";
import { showToast } from "../toast.js";
import { watchCheck } from "./check.js";
import { headingOf, nextStep } from "./choices.js";
import * as drafts from "./draft.js";
import { catchUp, expected, receive, seatAfter } from "./live.js";
import { watchLog } from "./log.js";
import { Outbox } from "./outbox.js";
import { cardName, fill, seatName, table, words } from "./facts.js";
import { drawKnownCards, drawOutbox, drawPad, isPaused, pauseTaps } from "./view.js";

const DRAFT = `draft:${table.id}`;
const CHECK_MS = 5000;
const STEP_PAUSE_MS = 300;
const SAVE_PAUSE_MS = 600;

const outbox = new Outbox((html) => { receive(html); draw(); }, draw);
const now = () => expected(outbox.waiting());
let isFolded = session.get("folded") === table.id;
let kept = restored(session.get(DRAFT));

// After the seats were reordered, only the cards still mean the same.
function restored(stored) {
  if (!stored?.cards.every(cardName)) return drafts.blank();
  return stored.seating === table.seating ? stored : withCards(stored.cards);
}

function withCards(cards) {
  return cards.filter(cardName).reduce(drafts.withCard, drafts.blank());
}

// Until someone is tapped, the asker of a new turn follows the turn order.
const draft = () => (kept.by === null && !kept.target && drafts.followsTurnOrder(kept) ? { ...kept, by: now().nextAsker } : kept);

function draw() {
  drawPad(draft(), now(), nextStep(draft(), now(), isFolded), isFolded);
  drawOutbox(outbox);
}

function keep(next) {
  kept = next;
  session.set(DRAFT, { ...next, seating: table.seating });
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

// A half-made question waits while something else is logged or edited.
function breakIn(next) {
  const isHalfMade = kept.kind === "question" && !kept.target && kept.cards.length > 0;
  begin({ ...next, resume: isHalfMade ? kept : kept.resume });
}

function label(finished) {
  const { by, cards, kind, answerers } = finished;
  const role = kind === "question" ? "" : ` (${words.roles[kind]})`;
  const who = drafts.needsSeat(finished) && `${seatName(by)}${role}:`;
  const answer = kind === "question" ? ` → ${answerers.map(seatName).join(", ") || words.nobody}` : "";
  return [headingOf(finished), who, cards.map(cardName).join(", ") + answer].filter(Boolean).join(" ");
}

function save(finished) {
  pauseTaps(SAVE_PAUSE_MS);
  if (drafts.statesNothing(finished)) {
    showToast(words.nothingToNote);
    return keep(finished.target ? finished : { ...drafts.blank(), by: seatAfter(finished.by, now().out) });
  }
  outbox.add({ action: "add", ...finished.target, entries: drafts.entriesOf(finished) }, label(finished), finished);
  keep(finished.resume ?? afterQuestion(finished));
}

function afterQuestion(question) {
  return drafts.leadsToPeek(question) ? { ...drafts.blank("peek"), followsQuestion: true } : drafts.blank();
}

// It makes passes in a turn that is already saved, so it is said aloud.
function changeAsker(by) {
  const { lastQuestion, base } = now();
  const changed = drafts.withSeat({ ...drafts.blank(), ...lastQuestion, target: null, resume: null }, by);
  const id = outbox.add({ action: "asker", by, base }, label(changed), changed);
  showToast(fill(words.askerChanged, { who: seatName(by) }));
  pauseTaps(SAVE_PAUSE_MS);
  const amended = drafts.withAnswerers({ ...changed, target: { action: "amend", base: id } }, changed.answerers);
  keep(by === table.me && amended.due.length ? amended : afterQuestion(changed));
}

function advance(next) {
  if (!next.due.length) return save(next);
  pauseTaps(STEP_PAUSE_MS);
  keep(next);
}

function correct(change, what) {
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
    if (kept.step === "cards" || kept.target?.action === "amend") keep(kept.resume ?? drafts.blank());
    else keep({ ...kept, step: "cards", answerers: table.everyoneAnswers ? kept.answerers : [] });
  },
  asker: changeAsker,
  undo() {
    pauseTaps(STEP_PAUSE_MS);
    if (now().undo) correct({ action: "undo" }, `${words.undo}: ${now().undo.text}`);
  },
  redo() {
    pauseTaps(STEP_PAUSE_MS);
    correct({ action: "redo" }, `${words.redo}: ${now().redo.text}`);
  },
  unfold: () => fold(false),
  panel: (name) => openPanel(`${table.url}/sheet/${name}`),
  dismiss: (key) => outbox.dismiss(key),
  again({ key, cards }) {
    outbox.dismiss(key);
    breakIn(withCards(cards));
  },
};

document.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  if (!button || isPaused(button)) return;
  const isAnswerByKey = detail === 0 && button.closest("#answers");
  const { dataset } = button;
  if (dataset.do) ACTIONS[dataset.do](JSON.parse(dataset.value ?? "null"));
  else if (button.id === "fold") fold(!isFolded);
  else if (dataset.seat) keep(drafts.withSeat(draft(), Number(dataset.seat)));
  else if ("card" in dataset) keep(drafts.withCard(draft(), decodeURIComponent(dataset.card)));
  else if (dataset.kind) switchTo(dataset.kind);
  else if (dataset.ask) begin({ ...drafts.blank(), by: table.me, cards: JSON.parse(dataset.ask) });
  else if (dataset.mend) {
    closePanel();
    correct({ action: "mend", mend: JSON.parse(dataset.mend), base: Number(dataset.version) }, words.edits.mend);
  }
  if (isAnswerByKey && !isFolded) document.querySelector(kept.step === "seen" ? "#answers button" : "#pad [data-card]").focus();
});

// Cards that were tapped before "Someone accused" are the accusation's.
function switchTo(kind) {
  const next = drafts.blank(kind, kept.target);
  if (kind === "accusation" && kept.kind === "question") begin({ ...next, by: kept.by, cards: kept.cards, resume: kept.resume });
  else breakIn(next);
}

watchLog((edit, { turn, check, draft: start, asker }) => {
  const target = { action: edit, turn, check };
  if (edit === "replace") return breakIn({ ...drafts.blank(start.kind, target), ...start });
  if (edit === "insert") return breakIn({ ...drafts.blank("question", target), by: asker });
  closePanel();
  const change = edit === "delete" ? target : { ...target, action: "ignore", ignored: edit === "ignore" };
  correct(change, fill(words.edits[edit], { number: turn + 1 }));
});

watchCheck(correct);

// Another tab, or another of my devices, may have logged something meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || outbox.refresh());
window.addEventListener("storage", ({ key }) => key?.includes(`outbox:${table.id}`) && outbox.refresh());
setInterval(() => document.hidden || outbox.check(now().version), CHECK_MS);
document.addEventListener("courier:tried", ({ detail }) => detail.id === table.id && outbox.refresh());
window.addEventListener("online", () => outbox.refresh());
document.addEventListener("sheet:shown", drawKnownCards);
document.body.addEventListener("sheet:changed", () => outbox.refresh());
// A double tap that closes a panel would land on the pad beneath it.
document.addEventListener("close", () => pauseTaps(SAVE_PAUSE_MS), true);

catchUp();
drawKnownCards();
draw();
outbox.refresh();
