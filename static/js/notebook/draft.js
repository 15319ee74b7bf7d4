// The half-made entry, and what it still needs. Passes are left to the server, which knows the seating.
import { categoryOf, table } from "./facts.js";

const ONE_OF_EACH = ["question", "accusation"];
const WITHOUT_SEAT = ["unclaimed", "cleared", "peek"];

// `step` is "cards", "seen" (which card was shown) or "excuse". `target` is set when an earlier turn is changed,
// and `resume` is the question that was half made when this draft broke in.
export function blank(kind = "question", target = null) {
  return { kind, target, by: null, cards: [], missed: false, answerers: [], seen: {}, excused: [], step: "cards", due: [] };
}

export function isUntouched(draft) {
  const { kind, target, cards, missed, excused, step } = draft;
  return kind === "question" && !target && !cards.length && !missed && !excused.length && step === "cards";
}

export const needsSeat = (draft) => !WITHOUT_SEAT.includes(draft.kind);
export const followsTurnOrder = (draft) => ONE_OF_EACH.includes(draft.kind);
export const isPartial = (draft) => draft.cards.length < table.deck.length;
export const myCards = (draft) => draft.cards.filter((card) => table.hand.includes(card));

export function isReady(draft) {
  if (needsSeat(draft) && draft.by === null) return false;
  return ONE_OF_EACH.includes(draft.kind) && !draft.missed ? !isPartial(draft) : draft.cards.length > 0;
}

export function withSeat(draft, by) {
  const others = (list) => list.filter((seat) => seat !== by);
  // I can't have seen a card that was shown to another.
  const seen = draft.by === table.me && by !== table.me ? {} : draft.seen;
  return { ...draft, by, seen, step: "cards", answerers: others(draft.answerers), excused: others(draft.excused) };
}

// Tapping a picked card again keeps it, so a double tap does no harm, unless any number may be picked.
export function withCard(draft, card) {
  const isFree = draft.kind === "exposed" || draft.missed;
  let cards = [card];
  if (draft.cards.includes(card) && !isFree) return draft;
  if (draft.cards.includes(card)) cards = draft.cards.filter((other) => other !== card);
  else if (draft.kind === "exposed") cards = [...draft.cards, card];
  else if (ONE_OF_EACH.includes(draft.kind)) cards = [...draft.cards.filter((other) => categoryOf(other) !== categoryOf(card)), card];
  cards.sort((a, b) => categoryOf(a) - categoryOf(b));
  const seen = Object.fromEntries(Object.entries(draft.seen).filter(([, shown]) => cards.includes(shown)));
  return { ...draft, cards, seen, step: "cards" };
}

export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

// Fills in my own card where there is no doubt. `due` lists the answerers whose card must still be asked for.
export function withAnswerers(draft, answerers) {
  const mine = myCards(draft);
  const seen = { ...draft.seen };
  const due = [];
  for (const seat of isPartial(draft) ? [] : answerers) {
    if (draft.by === table.me || (seat === table.me && mine.length > 1)) due.push(seat);
    else if (seat === table.me) seen[seat] = mine[0] ?? null;
  }
  return { ...draft, answerers, seen, due, step: due.length ? "seen" : "cards" };
}

export function withSeen(draft, card) {
  const [seat, ...due] = draft.due;
  return { ...draft, seen: { ...draft.seen, [seat]: card }, due, step: due.length ? "seen" : "cards" };
}

// A question with a card missed is only its passes, so one without any has nothing to note.
export function statesNothing(draft) {
  if (draft.kind !== "question" || !isPartial(draft)) return false;
  const asked = table.answerOrders[draft.by].filter((seat) => !draft.excused.includes(seat));
  return (table.everyoneAnswers ? asked : asked.slice(0, 1)).every((seat) => draft.answerers.includes(seat));
}

export function leadsToPeek(draft) {
  const unanswered = draft.kind === "question" && draft.by === table.me && !draft.answerers.length;
  return unanswered && !draft.target && table.players.length === 2 && table.faceDown > 0;
}

export function entriesOf(draft) {
  const { kind, by, cards } = draft;
  if (kind === "question") {
    const shown = draft.answerers.map((seat) => ({ by: seat, card: draft.seen[seat] ?? null }));
    return [{ type: kind, by, cards, shown, excused: draft.excused }];
  }
  if (kind === "accusation") return [{ type: kind, by, cards, correct: draft.correct }];
  if (kind === "peek") return [{ type: kind, position: draft.position, card: cards[0] }];
  if (kind === "exposed" || kind === "revealed") return cards.map((card) => ({ type: "holds", seat: by, card, public: true }));
  return [{ type: kind, card: cards[0], ...(needsSeat(draft) && { seat: by }) }];
}
