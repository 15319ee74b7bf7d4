// What the pad has in hand: the half-made draft, which outlives a reload, and the outbox. Each change redraws the pad.
import { closePanel } from "../sheet/panel.js";
import { session } from "../storage.js";
import { nextStep } from "./choices.js";
import * as drafts from "./draft.js";
import { cardName, table } from "./facts.js";
import { expected, receive } from "./live.js";
import { Outbox } from "./outbox.js";
import { drawOutbox, drawPad } from "./view.js";

const DRAFT = `draft:${table.id}`;
const HOLD_MS = 60;

// A shared notebook puts its own in their place.
export const hooks = { nextStep, asksLater: () => false, stamp: () => ({}) };
export const outbox = new Outbox(receive, draw);
export let kept = restored(session.get(DRAFT));

// Nobody asks once the game is over, also while the accusation that ended it still waits.
export function now() {
  const waiting = outbox.waiting();
  const state = expected(waiting);
  const isOver = waiting.length ? waiting.at(-1).draft?.correct === true : state.isOver;
  return { ...state, isOver, nextAsker: isOver ? null : state.nextAsker };
}

// After the seats were reordered, only the cards still mean the same.
function restored(stored) {
  if (!stored?.cards.every(cardName)) return drafts.blank();
  return stored.seating === table.seating && drafts.KINDS.includes(stored.kind) ? stored : withCards(stored.cards);
}

export function withCards(cards) {
  return cards.filter(cardName).reduce(drafts.withCard, drafts.blank());
}

// An earlier turn has the table as it was then. Until someone is tapped, the asker of a new one follows the turn order.
export function draft() {
  const { at: atPresent, nextAsker, shared } = now();
  const at = kept.target?.at ?? atPresent;
  const tapped = at.gone.includes(kept.by) ? null : kept.by;
  const by = tapped ?? (!kept.target && drafts.followsTurnOrder(kept) ? nextAsker : null);
  return { saw: shared?.saw, ...drafts.blank(), ...kept, at, by, step: by === null ? "cards" : kept.step };
}

export function draw() {
  document.body.classList.remove("sending");
  const [shown, state] = [draft(), now()];
  drawPad(shown, state, hooks.nextStep(shown, state));
  drawOutbox(outbox, state.standing);
}

export function keep(next, show = draw) {
  kept = next;
  session.set(DRAFT, { ...next, seating: table.seating });
  show();
}

// A turn's reply mostly comes within a moment, and drawing the pad twice would only slow it.
export function hold() {
  document.body.classList.add("sending", "behind");
  setTimeout(() => isHeld() && draw(), HOLD_MS);
}

export const isHeld = () => document.body.matches(".sending");

export function begin(next) {
  closePanel();
  keep(next);
}

// A half-made question waits while something else is logged or edited.
export function breakIn(next) {
  const isHalfMade = kept.kind === "question" && !kept.target && kept.cards.length > 0;
  begin({ ...next, resume: isHalfMade ? kept : kept.resume });
}
