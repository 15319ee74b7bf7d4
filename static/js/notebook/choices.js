// What the pad asks and offers next, for a draft. A choice is a label and an action's name and value.
// A step has a `prompt`, a `hint` and its `choices`, and `seat` if the seats answer anything but "who?".
import { fill } from "../page.js";
import { FACTS_OF_A_SEAT, SOMEONE, isPartial, isReady, isUntouched, lastPassers, myCards, takesSeat, unseenAnswerers } from "./draft.js";
import { briefCard, briefName, cardName, handCount, seatName, table, words } from "./facts.js";
import { leaves } from "./leaving.js";

const HINT_LETTERS = 140;

export function headingOf({ target }) {
  if (target?.action === "amend") return words.amending;
  if (target?.number === null) return words.ownNote;
  return target?.check && fill(target.action === "replace" ? words.editing : words.inserting, { number: target.number ?? target.turn + 1 });
}

export const nextStep = (draft, now) => STEPS[draft.kind](draft, now);

// The seats never move. Once they mean something else, the asker's is inert.
export function seatChoice(seat, draft, now, step) {
  const isGone = draft.at.gone.includes(seat);
  const standing = isGone ? words.left : now.away.includes(seat) ? words.away : now.out.includes(seat) && words.out;
  const plain = { label: briefName(seat), note: standing, action: "seat", value: seat };
  if (isGone) return { ...plain, isDisabled: true, look: "gone" };
  if (step.seat && draft.kind === "question" && seat === draft.by) return { ...plain, isDisabled: true, look: "asker" };
  if (step.seat) return { ...plain, ...step.seat(seat) };
  return { ...plain, isPressed: takesSeat(draft) && seat === draft.by, isDisabled: !takesSeat(draft) || (draft.kind === "leaves" && seat === table.me) };
}

function question(draft, now) {
  const { step, by, answerers, excused } = draft;
  if (now.isOver && isUntouched(draft)) return { prompt: words.over, choices: [], seat: () => ({ isDisabled: true }) };
  if (step === "seen") return whichCard(draft, now);
  if (step === "passes") return whoPassed(draft);
  if (step === "excuse") return { prompt: words.whoExcused, choices: [], seat: (seat) => ({ action: "excused", isPressed: excused.includes(seat) }) };
  if (step === "asker" && by !== null) return { prompt: words.whoAsked, hint: draft.cards.map(cardName).join(", "), choices: [{ label: words.sameAsker, action: "seat", value: by }] };
  const answer = (seat, isBarred) => ({ action: "answer", value: seat, isPressed: answerers.includes(seat), isDisabled: !isReady(draft) || isBarred });
  const choices = [
    ...(table.players.length > 2 ? [{ label: words.someone, ...answer(SOMEONE, !unseenAnswerers(draft).length) }] : []),
    { label: table.everyoneAnswers && answerers.length ? words.done : words.nobody, action: "close", isDisabled: !isReady(draft), look: "main" },
  ];
  const held = withViewers(myCards(draft), now);
  const guide = draft.missed ? words.pickHeard : isPartial(draft) ? words.pickCards : draft.at.hand.length > 0 && words.holdNone;
  const hint = held ? fill(words.youHold, { cards: held }) : guide;
  if (!isReady(draft)) return { prompt: words.whoAsks, hint, choices };
  // It names the asker, since a wrong one makes false passes.
  const prompt = table.everyoneAnswers ? words.whoAll : by === table.me ? words.whoAnsweredMe : fill(words.whoAnswered, { who: seatName(by) });
  const seat = (one) => (excused.includes(one) ? { ...answer(one, true), note: words.excused } : answer(one));
  return { prompt, hint, choices, seat, look: "ready" };
}

// Too many names would cover the cards that were asked. A card's details still have them.
function withViewers(cards, now) {
  const told = cards.map((card) => new Map(now.hints).get(card) ?? cardName(card)).join(", ");
  return told.length > HINT_LETTERS ? cards.map(cardName).join(", ") : told;
}

function whoPassed(draft) {
  const seat = (one) => ({ action: "passed", isPressed: draft.passers.at(-1) === one, isDisabled: !lastPassers(draft).includes(one) });
  return { prompt: words.whoPassed, hint: words.passes, choices: [{ label: words.unsure, action: "passed" }], seat, look: "ready" };
}

function whichCard(draft, now) {
  const [seat] = draft.due;
  const isMine = seat === table.me;
  const cards = isMine ? myCards(draft) : draft.cards;
  const [best, reason] = (isMine && now.showOrder?.[draft.by].find(([card]) => cards.includes(card))) || [];
  const choices = cards.map((card) => ({ label: briefCard(card), note: card === best && words.best, action: "seen", value: card, isPressed: draft.seen[seat] === card }));
  return {
    prompt: fill(isMine ? words.whichShown : words.whichSeen, { who: seatName(isMine ? draft.by : seat) }),
    hint: reason ?? (isMine && `${withViewers(cards, now)}.`),
    choices: [...choices, { label: isMine ? words.unsure : words.unseen, action: "seen" }],
    seat: () => ({ isDisabled: true }),
    look: "ready",
  };
}

function finishing(draft, choices, ...always) {
  const saving = choices.map((choice) => ({ ...choice, action: "save", isDisabled: !isReady(draft) || choice.isDisabled }));
  return { prompt: words.prompts[draft.kind], hint: words.guides[draft.kind], choices: [...saving, ...always], look: "ready" };
}

function exposed(draft) {
  const step = finishing(draft, [{ label: words.save, value: {}, look: "main" }]);
  return draft.by === null ? step : { ...step, hint: `${handCount(draft.cards.length, draft.at.sizes[draft.by])} ${step.hint}` };
}

function fact(draft) {
  const choice = (name) => ({ label: words.facts[name], value: { fact: name }, isPressed: draft.fact === name, isDisabled: draft.by === null && FACTS_OF_A_SEAT.includes(name) });
  return finishing(draft, [...FACTS_OF_A_SEAT, "unclaimed", "cleared"].map(choice));
}

const accusation = (draft) => finishing(draft, [{ label: words.wrong, value: { correct: false } }, { label: words.right, value: { correct: true } }]);

function peek(draft, now) {
  const known = new Map(now.peeked.map(([card, position]) => [position, briefCard(card)]));
  const choice = (_, position) => ({ label: String(position + 1), note: known.get(position), value: { position }, isPressed: draft.position === position });
  return finishing(draft, Array.from({ length: table.faceDown }, choice), { label: words.skip, action: "cancel" });
}

const STEPS = { question, accusation, exposed, fact, peek, leaves };
