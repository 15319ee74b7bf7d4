// What the pad says and offers next, for a draft. A choice is a label and an action's name and value.
import { FACTS_OF_A_SEAT, SOMEONE, isPartial, isReady, isUntouched, lastPassers, myCards, unseenAnswerers } from "./draft.js";
import { briefCard, briefName, cardName, fill, handCount, seatName, seats, table, words } from "./facts.js";
import { leaves } from "./leaving.js";

const FULL_ROW = 5;

export function headingOf({ target }) {
  if (target?.number === null) return "";
  return target?.check && fill(target.action === "replace" ? words.editing : words.inserting, { number: target.number ?? target.turn + 1 });
}

export function nextStep(draft, now, isFolded) {
  const step = isFolded ? folded(draft, now) : isUntouched(draft) ? idle(draft, now) : STEPS[draft.kind](draft, now);
  return { ...step, prompt: [headingOf(draft), step.prompt].filter(Boolean).join(" ") };
}

// No card can be tapped, so it asks for none.
function folded(draft, now) {
  const choices = [
    { label: words.log, action: "panel", value: "log" },
    { label: words.help, action: "panel", value: "help" },
    { label: words.logTurn, action: "unfold", isMain: true },
  ];
  return { prompt: isUntouched(draft) && now.readBack, choices, look: "wide" };
}

// After a turn is saved, the row of answers gives way to one that changes who asked.
function idle(draft, now) {
  const last = now.lastQuestion;
  const barred = last && [last.by, ...last.answerers, ...now.at.gone, ...(last.answerers.includes(SOMEONE) ? [table.me] : [])];
  const others = last ? seats.filter((seat) => !barred.includes(seat)) : [];
  const prompt = now.readBack || words.start;
  if (!others.length) return { prompt, choices: answerChoices(draft, false) };
  const choices = others.map((seat) => ({ label: briefName(seat), action: "asker", value: seat }));
  return { prompt, caption: words.wrongAsker, choices, look: "quiet" };
}

// The seats stay in their order. The asker can't answer, so that place has the answers that name no seat.
// A full row has no room for two of them, so the rarer stands above it, once it can be tapped.
function seatRow(draft, choiceFor, nobody, someone) {
  const isAside = seats.length >= FULL_ROW;
  const unnamed = seats.length > 2 && !(isAside && someone.isDisabled) ? [nobody, { ...someone, isAside }] : [nobody];
  const named = (seat) => ({ label: briefName(seat), value: seat, ...choiceFor(seat) });
  return seats.flatMap((seat) => (seat === draft.by ? unnamed.map((choice) => ({ ...choice, isMain: true })) : named(seat)));
}

function answerChoices(draft, isEnabled) {
  const closing = table.everyoneAnswers && draft.answerers.length ? words.done : words.nobody;
  const excuse = (seat) => (draft.at.gone.includes(seat) ? words.left : draft.excused.includes(seat) && words.excused);
  const answer = (seat, isBarred) => ({ action: "answer", isPressed: draft.answerers.includes(seat), isDisabled: !isEnabled || isBarred });
  return seatRow(
    draft,
    (seat) => ({ note: excuse(seat) || words.showed, ...answer(seat, excuse(seat)) }),
    { label: closing, action: "close", isDisabled: !isEnabled },
    { label: words.someone, note: words.showed, value: SOMEONE, ...answer(SOMEONE, !unseenAnswerers(draft).length) },
  );
}

function whoPassed(draft) {
  const possible = lastPassers(draft);
  const choices = seatRow(
    draft,
    (seat) => ({ note: possible.includes(seat) && words.passed, action: "passed", isPressed: draft.passers.at(-1) === seat, isDisabled: !possible.includes(seat) }),
    { label: words.nobody, action: "close", isDisabled: true },
    { label: words.unsure, action: "passed", value: null },
  );
  return { prompt: words.whoPassed, choices, look: "ready" };
}

function question(draft, now) {
  if (draft.step === "seen") return whichCard(draft, now);
  if (draft.step === "passes") return whoPassed(draft);
  if (draft.step === "excuse") return whoIsExcused(draft);
  const hints = new Map(now.hints);
  const held = myCards(draft).map((card) => hints.get(card) ?? cardName(card));
  const hint = held.length ? fill(words.youHold, { cards: held.join(", ") }) : draft.at.hand.length && !isPartial(draft) ? words.holdNone : "";
  return { prompt: hint && isPartial(draft) && draft.by !== null ? "" : task(draft), hint, choices: answerChoices(draft, isReady(draft)), look: isReady(draft) && "ready" };
}

// It names the asker, since a wrong one makes false passes.
function task(draft) {
  if (draft.by === null) return words.whoAsked;
  if (isPartial(draft)) return draft.missed ? words.pickHeard : words.pickCards;
  if (table.everyoneAnswers) return words.whoAll;
  return draft.by === table.me ? words.whoAnsweredMe : fill(words.whoAnswered, { who: seatName(draft.by) });
}

function whichCard(draft, now) {
  const [seat] = draft.due;
  const isMine = seat === table.me;
  const cards = isMine ? myCards(draft) : draft.cards;
  const [best, reason] = (isMine && now.showOrder?.[draft.by].find(([card]) => cards.includes(card))) || [];
  const hints = new Map(now.hints);
  const choices = cards.map((card) => ({
    label: briefCard(card),
    note: card === best ? words.best : "",
    action: "seen",
    value: card,
    isPressed: draft.seen[seat] === card,
  }));
  return {
    prompt: fill(isMine ? words.whichShown : words.whichSeen, { who: seatName(isMine ? draft.by : seat) }),
    hint: reason ?? (isMine ? `${cards.map((card) => hints.get(card) ?? cardName(card)).join(", ")}.` : ""),
    choices: [...choices, { label: isMine ? words.unsure : words.unseen, action: "seen", value: null }],
    look: "wide ready",
  };
}

function whoIsExcused(draft) {
  const choices = seats.map((seat) => ({
    label: briefName(seat),
    action: "excused",
    value: seat,
    isPressed: draft.excused.includes(seat),
    isDisabled: seat === draft.by || draft.at.gone.includes(seat),
  }));
  return { prompt: words.whoExcused, choices, look: "ready" };
}

function finishing(draft, choices, ...always) {
  const saving = choices.map((choice) => ({ ...choice, action: "save", isDisabled: !isReady(draft) }));
  return { prompt: words.prompts[draft.kind], choices: [...saving, ...always], look: "wide ready" };
}

function exposed(draft) {
  const hint = draft.by !== null && handCount(draft.cards.length, draft.at.sizes[draft.by]);
  return { ...finishing(draft, [{ label: words.save, value: {}, isMain: true }]), hint };
}

function fact(draft) {
  const choices = [...FACTS_OF_A_SEAT, "unclaimed", "cleared"].map((name) => ({
    label: words.facts[name],
    action: "save",
    value: { fact: name },
    isPressed: draft.fact === name,
    isDisabled: !isReady(draft) || (draft.by === null && FACTS_OF_A_SEAT.includes(name)),
  }));
  return { prompt: words.prompts.fact, choices, look: "wide wordy ready" };
}

const accusation = (draft) =>
  finishing(draft, [
    { label: words.wrong, value: { correct: false } },
    { label: words.right, value: { correct: true } },
  ]);

function peek(draft, now) {
  const known = new Map(now.peeked.map(([card, position]) => [position, briefCard(card)]));
  const positions = Array.from({ length: table.faceDown }, (_, position) => ({
    label: String(position + 1),
    note: known.get(position),
    value: { position },
    isPressed: draft.position === position,
  }));
  const hint = draft.followsQuestion && `${now.readBack}.`;
  return { ...finishing(draft, positions, { label: words.skip, action: "cancel" }), hint };
}

const STEPS = { question, accusation, exposed, fact, peek, leaves };
