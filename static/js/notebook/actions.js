// What each of the pad's buttons does: it changes the draft, or turns a finished one into a change for the outbox.
import { byId, fill } from "../page.js";
import { closePanel, openCard, openPanel } from "../sheet/panel.js";
import { headingOf } from "./choices.js";
import { begin, breakIn, draft, hold, hooks, keep, kept, now, outbox, withCards } from "./desk.js";
import * as drafts from "./draft.js";
import { cardName, seatName, table, words } from "./facts.js";
import { withReceiver } from "./leaving.js";

const accused = byId("accused");

function label(finished) {
  const { by, cards, kind, answerers, fact, step } = finished;
  const hasSeat = kind === "fact" ? drafts.FACTS_OF_A_SEAT.includes(fact) : drafts.takesSeat(finished);
  const role = words.roles[kind];
  const who = hasSeat && `${seatName(by)}${role ? ` (${role})` : ""}:`;
  const answered = answerers.map((seat) => (seat === drafts.SOMEONE ? words.someone : seatName(seat))).join(", ");
  const outcome = { question: answered || words.nobody, fact: words.facts[fact], leaves: words.leaving[step] }[kind];
  return [headingOf(finished), who, cards.map(cardName).join(", "), outcome && `→ ${outcome}`].filter(Boolean).join(" ");
}

function send(finished) {
  const { at, number, ...target } = finished.target ?? {};
  outbox.add({ action: "add", ...target, ...hooks.stamp(finished), entries: drafts.entriesOf(finished) }, label(finished), finished);
}

function save(finished) {
  send(finished);
  keep(finished.resume ?? drafts.blank(drafts.leadsToPeek(finished) ? "peek" : "question"), hold);
}

function advance(next) {
  if (hooks.asksLater(next)) save({ ...next, seen: {} });
  else if (next.due.length) keep(next);
  else save(next);
}

export function correct(change, what) {
  outbox.add({ base: now().base, ...change }, what);
  keep(drafts.isUntouched(kept) ? drafts.blank() : kept);
}

const asQuestion = () => (kept.kind === "question" ? draft() : drafts.blank("question", kept.target));

export const ACTIONS = {
  answer(seat) {
    if (table.everyoneAnswers) keep({ ...draft(), answerers: drafts.toggled(kept.answerers, seat) });
    else if (seat === drafts.SOMEONE && drafts.lastPassers(draft()).length) keep({ ...draft(), step: "passes" });
    else advance(drafts.withAnswerers(draft(), [seat]));
  },
  passed: (seat) => advance(drafts.withLastPasser(draft(), seat)),
  close: () => advance(drafts.withAnswerers(draft(), table.everyoneAnswers ? kept.answerers : [])),
  seen: (card) => advance(drafts.withSeen(draft(), card)),
  save: (details) => save({ ...draft(), ...details }),
  accuse(cards) {
    accused.textContent = cards.map(cardName).join(", ");
    accused.dataset.cards = JSON.stringify(cards);
    accused.closest("dialog").showModal();
  },
  verdict: (correct) => save({ ...draft(), kind: "accusation", by: table.me, cards: JSON.parse(accused.dataset.cards), correct }),
  missed: () => keep({ ...asQuestion(), missed: true, seen: {}, step: "cards" }),
  excuse: () => keep({ ...asQuestion(), step: "excuse" }),
  excused(seat) {
    const answerers = kept.answerers.filter((other) => other !== seat);
    keep({ ...draft(), answerers, excused: drafts.toggled(kept.excused, seat), step: "cards" });
  },
  handOn: (step) => keep({ ...draft(), step, cards: [], receivers: [] }),
  receiver: (seat) => keep(withReceiver(draft(), seat)),
  away(away) {
    outbox.add({ action: "away", seat: kept.by, away }, `${seatName(kept.by)}: ${words.leaving[away ? "away" : "back"]}`);
    keep(kept.resume ?? drafts.blank());
  },
  // These two come from the sheet, and leave the draft alone.
  note(details) {
    send({ ...drafts.blank("fact"), ...details });
    keep(kept);
  },
  size: ({ seat, cards }) => correct({ action: "size", seat, cards }, fill(words.sizeOf, { who: seatName(seat), count: cards })),
  cancel() {
    if (["cards", "asker"].includes(draft().step) || kept.kind === "leaves") keep(kept.resume ?? drafts.blank());
    else keep({ ...kept, step: "cards", answerers: table.everyoneAnswers ? kept.answerers : [] });
  },
  seat: (seat) => keep(drafts.withSeat(draft(), seat)),
  reask: () => keep({ ...draft(), step: "asker" }),
  // One card alone was tapped for this, and starts no turn.
  about(card) {
    if (kept.cards.length === 1 && drafts.isUntouched({ ...kept, cards: [] })) keep(drafts.blank());
    openCard(card);
  },
  // A turn that still waits on the phone is known to the server only as the last.
  correct() {
    const { lastTurn, lastQuestion, base } = now();
    if (outbox.waiting().length) breakIn({ ...drafts.blank(), ...lastQuestion, step: "asker", target: { action: "amend", base } });
    else if (lastTurn.draft) editTurn("replace", lastTurn);
    else openPanel(`${table.url}/sheet/log?turn=${lastTurn.number}`);
  },
  undo: () => now().undo && correct({ action: "undo" }, `${words.undo}: ${now().undo.text}`),
  redo: () => correct({ action: "redo" }, `${words.redo}: ${now().redo.text}`),
  dismiss: (key) => outbox.dismiss(key),
  again({ key, cards }) {
    outbox.dismiss(key);
    breakIn(withCards(cards));
  },
};

// Cards that were tapped before "Someone accused" are the accusation's. So is the player, whatever other phones log meanwhile.
export function switchTo(kind) {
  const [next, { by, saw }] = [drafts.blank(kind, kept.target), draft()];
  if (kind === "accusation" && kept.kind === "question") begin({ ...next, by, saw, cards: kept.cards, resume: kept.resume });
  else breakIn({ ...next, saw });
}

export function editTurn(edit, { turn, number = turn + 1, isNote, check, draft: start, asker, at }) {
  if (edit === "insert") return breakIn({ ...drafts.blank("question", { action: edit, turn, number: isNote ? number + 1 : number, check, at }), by: asker });
  if (edit === "replace" || edit === "fill") {
    // Its cards are picked already, so the seats would otherwise never ask who asked.
    const step = edit === "replace" && start.kind === "question" ? "asker" : "cards";
    return breakIn({ ...drafts.blank(start.kind, { action: "replace", turn, number: isNote ? null : number, check, at }), step, ...start });
  }
  closePanel();
  const change = edit === "delete" ? { action: edit } : { action: "ignore", ignored: edit === "ignore" };
  correct({ ...change, turn, check }, isNote ? words.edit : fill(words.edits[edit], { number }));
}
