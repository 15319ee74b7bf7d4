// The half-made entry, and what it still needs. Passes that follow from the seating are left to the server.
import { categoryOf, table } from "./facts.js";

const ONE_OF_EACH = ["question", "accusation"];
const ANY_NUMBER = ["exposed", "leaves"];
export const KINDS = [...ONE_OF_EACH, ...ANY_NUMBER, "fact", "peek"];
export const FACTS_OF_A_SEAT = ["holds", "revealed", "lacks"];
// Among the answerers: somebody showed a card, and I didn't see who.
export const SOMEONE = null;

// `step` is "cards", "asker" (asked again), "seen" (which card was shown), "passes" (before SOMEONE) or "excuse", and for a leaver also
// "faceUp" or "dealt". `target` is set when an earlier turn is changed, and `resume` is the question that was half made
// when this draft broke in. The pad adds `at`: who is at the table in this turn, and with which cards.
export function blank(kind = "question", target = null) {
  const lists = { cards: [], answerers: [], passers: [], excused: [], receivers: [], due: [] };
  return { kind, target, by: null, missed: false, seen: {}, step: "cards", ...lists };
}

export function isUntouched(draft) {
  const { kind, target, cards, missed, excused, step } = draft;
  return kind === "question" && !target && !cards.length && !missed && !excused.length && step === "cards";
}

export const takesSeat = (draft) => draft.kind !== "peek";
export const followsTurnOrder = (draft) => ONE_OF_EACH.includes(draft.kind);
export const isPartial = (draft) => draft.cards.length < table.deck.length;
export const myCards = (draft) => draft.cards.filter((card) => draft.at.hand.includes(card));

// Those who have to answer, in their order.
function answerOrder({ by, at, excused }) {
  return (table.answerOrders[by] ?? []).filter((seat) => !at.gone.includes(seat) && !excused.includes(seat));
}

// Who SOMEONE can be. I would have seen an answer to my own question, and I know my own.
export const unseenAnswerers = (draft) => (draft.by === table.me ? [] : answerOrder(draft).filter((seat) => seat !== table.me));

// A seat can be the last known to have passed only if that leaves somebody to have answered.
// If I hold one of the cards, the answer came before it was my turn.
export function lastPassers(draft) {
  const all = answerOrder(draft);
  const order = myCards(draft).length && all.includes(table.me) ? all.slice(0, all.indexOf(table.me)) : all;
  return order.slice(0, Math.max(0, order.findLastIndex((seat) => seat !== table.me)));
}

export function isReady(draft) {
  if (draft.by === null && !["peek", "fact"].includes(draft.kind)) return false;
  return ONE_OF_EACH.includes(draft.kind) && !draft.missed ? !isPartial(draft) : draft.cards.length > 0;
}

export function withSeat(draft, by) {
  const others = (list) => list.filter((seat) => seat !== by && (seat !== SOMEONE || by !== table.me));
  // I can't have seen a card that was shown to another.
  const seen = draft.by === table.me && by !== table.me ? {} : draft.seen;
  const lists = { answerers: others(draft.answerers), excused: others(draft.excused), receivers: others(draft.receivers) };
  return { ...draft, ...lists, by, seen, step: "cards", passers: by === draft.by ? draft.passers : [] };
}

// Tapping a picked card again keeps it, so a double tap does no harm, unless any number may be picked.
export function withCard(draft, card) {
  const isFree = ANY_NUMBER.includes(draft.kind) || draft.missed;
  let cards = [card];
  if (draft.cards.includes(card) && !isFree) return draft;
  if (draft.cards.includes(card)) cards = draft.cards.filter((other) => other !== card);
  else if (ANY_NUMBER.includes(draft.kind)) cards = [...draft.cards, card];
  else if (ONE_OF_EACH.includes(draft.kind)) cards = [...draft.cards.filter((other) => categoryOf(other) !== categoryOf(card)), card];
  cards.sort((a, b) => categoryOf(a) - categoryOf(b));
  const seen = Object.fromEntries(Object.entries(draft.seen).filter(([, shown]) => cards.includes(shown)));
  return { ...draft, cards, seen, step: draft.kind === "leaves" ? draft.step : "cards" };
}

export const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

// Fills in my own card where there is no doubt. `due` lists the answerers whose card must still be asked for.
export function withAnswerers(draft, answerers) {
  const mine = myCards(draft);
  const seen = { ...draft.seen };
  const due = [];
  // I may have shown the card that I didn't note.
  const mayBeOther = draft.at.hand.some((held) => !draft.cards.some((card) => categoryOf(card) === categoryOf(held)));
  for (const seat of answerers.filter((one) => one !== SOMEONE)) {
    if (draft.by === table.me || (seat === table.me && mine.length > 1)) due.push(seat);
    else if (seat === table.me) seen[seat] = mayBeOther ? null : (mine[0] ?? null);
  }
  return { ...draft, answerers, seen, due, step: due.length ? "seen" : "cards" };
}

export function withSeen(draft, card) {
  const [seat, ...due] = draft.due;
  return { ...draft, seen: { ...draft.seen, [seat]: card }, due, step: due.length ? "seen" : "cards" };
}

export function withLastPasser(draft, seat) {
  const order = answerOrder(draft);
  return withAnswerers({ ...draft, passers: order.slice(0, order.indexOf(seat) + 1) }, [SOMEONE]);
}

export function leadsToPeek(draft) {
  const unanswered = draft.kind === "question" && draft.by === table.me && !draft.answerers.length;
  return unanswered && !draft.target && table.players.length === 2 && table.faceDown > 0;
}

export function entriesOf(draft) {
  const { kind, by, cards, answerers, fact } = draft;
  if (kind === "question") {
    const shown = answerers.map((seat) => ({ by: seat, card: draft.seen[seat] ?? null }));
    const passed = draft.passers.filter((seat) => !answerers.includes(seat) && !draft.excused.includes(seat));
    return [{ type: kind, by, cards, shown, ...(answerers.includes(SOMEONE) ? { passed } : { excused: draft.excused }) }];
  }
  if (kind === "accusation") return [{ type: kind, by, cards, correct: draft.correct }];
  if (kind === "peek") return [{ type: kind, position: draft.position, card: cards[0] }];
  if (kind === "leaves") return [{ type: kind, seat: by, to: handedOn(draft) }];
  if (kind === "exposed" || fact === "revealed") return cards.map((card) => ({ type: "holds", seat: by, card, public: true }));
  return [{ type: fact, card: cards[0], ...(FACTS_OF_A_SEAT.includes(fact) && { seat: by }) }];
}

export function handedOn({ step, cards, receivers }) {
  if (step === "faceUp") return cards.map((card) => ({ seat: null, card }));
  return [...cards.map((card) => ({ seat: table.me, card })), ...receivers.map((seat) => ({ seat, card: null }))];
}
