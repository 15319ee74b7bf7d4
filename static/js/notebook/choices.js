// What the pad says and offers next, for a draft. A choice is a label and an action's name and value.
import { isPartial, isReady, isUntouched, myCards } from "./draft.js";
import { briefCard, briefName, cardName, fill, seatName, seats, table, words } from "./facts.js";

export function headingOf({ target }) {
  return target?.check && fill(target.action === "replace" ? words.editing : words.inserting, { number: target.turn + 1 });
}

export function nextStep(draft, now, isFolded) {
  const step = isUntouched(draft) ? idle(now) : (STEPS[draft.kind] ?? simple)(draft, now);
  return { ...step, ...(isFolded && folded()), prompt: [headingOf(draft), step.prompt].filter(Boolean).join(" ") };
}

function folded() {
  const choices = [
    { label: words.log, action: "panel", value: "log" },
    { label: words.help, action: "panel", value: "help" },
    { label: words.logTurn, action: "unfold", isMain: true },
  ];
  return { choices, caption: "", look: "wide" };
}

// After a turn is saved, the row of answers gives way to one that changes who asked.
function idle(now) {
  const last = now.lastQuestion;
  const others = last ? seats.filter((seat) => seat !== last.by && !last.answerers.includes(seat)) : [];
  const prompt = now.readBack || words.start;
  if (!others.length) return { prompt, choices: answerChoices({ by: now.nextAsker, answerers: [], excused: [] }, false) };
  const choices = others.map((seat) => ({ label: briefName(seat), action: "asker", value: seat }));
  return { prompt, caption: words.wrongAsker, choices, look: "quiet" };
}

// Each seat keeps its place in the row. The asker can't answer, so that place says "Nobody".
function answerChoices(draft, isEnabled) {
  const closing = table.everyoneAnswers && draft.answerers.length ? words.done : words.nobody;
  return seats.map((seat) =>
    seat === draft.by
      ? { label: closing, action: "close", isMain: true, isDisabled: !isEnabled }
      : {
          label: briefName(seat),
          note: draft.excused.includes(seat) ? words.excused : words.showed,
          action: "answer",
          value: seat,
          isPressed: draft.answerers.includes(seat),
          isDisabled: !isEnabled || draft.excused.includes(seat),
        },
  );
}

function question(draft, now) {
  if (draft.step === "seen") return whichCard(draft, now);
  if (draft.step === "excuse") return whoIsExcused(draft);
  const hints = new Map(now.hints);
  const held = myCards(draft).map((card) => hints.get(card));
  const hint = held.length ? fill(words.youHold, { cards: held.join(", ") }) : table.hand.length && !isPartial(draft) ? words.holdNone : "";
  return { prompt: hint && isPartial(draft) ? "" : task(draft), hint, choices: answerChoices(draft, isReady(draft)), look: isReady(draft) && "ready" };
}

// It names the asker, since a wrong one makes false passes.
function task(draft) {
  if (isPartial(draft)) return draft.missed ? words.pickHeard : words.pickCards;
  if (draft.by === null) return words.whoAsked;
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
    hint: reason ?? (isMine ? `${cards.map((card) => hints.get(card)).join(", ")}.` : ""),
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
    isDisabled: seat === draft.by,
  }));
  return { prompt: words.whoExcused, choices, look: "ready" };
}

function finishing(draft, choices, ...always) {
  const saving = choices.map((choice) => ({ ...choice, action: "save", isDisabled: !isReady(draft) }));
  return { prompt: words.prompts[draft.kind], choices: [...saving, ...always], look: "wide ready" };
}

const simple = (draft) => finishing(draft, [{ label: words.save, value: {}, isMain: true }]);

function exposed(draft) {
  const size = table.players[draft.by]?.cards;
  return { ...simple(draft), hint: size !== undefined && fill(words.handCount, { count: draft.cards.length, size }) };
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

const STEPS = { question, accusation, exposed, peek };
