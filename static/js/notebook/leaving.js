// A player leaves: what the pad offers, and how the table stands afterwards.
import { fill } from "../page.js";
import { handedOn } from "./draft.js";
import { handCount, seatName, table, words } from "./facts.js";

export function leaves(draft, now) {
  if (draft.step === "cards") return whatOfTheCards(draft, now);
  const [count, size] = [handedOn(draft).length, draft.at.sizes[draft.by]];
  const save = { label: words.save, action: "save", value: {}, look: "main", isDisabled: count < size[0] || count > size[1] };
  const step = { prompt: words.prompts.leaves, hint: `${handCount(count, size)} ${words.guides[draft.step]}`, choices: [save], look: "ready" };
  return draft.step === "faceUp" ? step : { ...step, prompt: words.prompts.dealt, seat: (seat) => receiver(draft, seat) };
}

function whatOfTheCards({ by, at, target }, now) {
  const isAway = now.away.includes(by);
  const choices = [
    { label: words.leaving.faceUp, action: "handOn", value: "faceUp", isDisabled: by === null },
    { label: words.leaving.dealt, action: "handOn", value: "dealt", isDisabled: by === null || !at.mayDeal },
    // That is no turn, so it can't take the place of one.
    { label: words.leaving[isAway ? "back" : "away"], action: "away", value: !isAway, isDisabled: by === null || target?.action === "replace" },
  ];
  const hint = [by !== null && fill(words.whatOfCards, { who: seatName(by) }), !at.mayDeal && words.dealtOnce].filter(Boolean).join(" ");
  return { prompt: words.prompts.leaves, hint, choices, look: "ready" };
}

function receiver(draft, seat) {
  const count = handedOn(draft).filter((one) => one.seat === seat).length;
  return { note: count > 0 && `+${count}`, action: "receiver", isPressed: count > 0, isDisabled: [table.me, draft.by].includes(seat) };
}

// One more card for the seat, or none again once the whole hand is given out.
export function withReceiver(draft, seat) {
  const isFull = handedOn(draft).length >= draft.at.sizes[draft.by][1];
  return { ...draft, receivers: isFull ? draft.receivers.filter((other) => other !== seat) : [...draft.receivers, seat] };
}

export function afterLeaving(at, draft) {
  const handed = handedOn(draft);
  const got = (seat) => handed.filter((one) => one.seat !== null && one.seat === seat);
  return {
    gone: [...at.gone, draft.by],
    hand: [...at.hand, ...got(table.me).map(({ card }) => card)],
    sizes: at.sizes.map((ends, seat) => ends.map((end) => end + got(seat).length)),
    mayDeal: at.mayDeal && handed.every(({ card }) => card !== null),
  };
}
