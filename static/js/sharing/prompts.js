// Between turns the pad asks what only this phone can tell. Tapping a card starts the next turn all the same.
import { editTurn } from "../notebook/actions.js";
import { draw, outbox } from "../notebook/desk.js";
import { briefCard, seatName, table, words } from "../notebook/facts.js";
import { isAnswer } from "../notebook/queue.js";
import { fill } from "../page.js";

// A turn that still waits on the phone has no prompt from the server yet.
function waitingPrompts({ change, draft }) {
  if (!["add", "insert", "amend"].includes(change.action) || draft?.kind !== "question" || change.seating !== table.seating) return [];
  const { by, cards } = draft;
  return draft.answerers
    .filter((seat) => seat !== null && table.me !== null && [by, seat].includes(table.me))
    .map((seat) => {
      const isMine = seat === table.me;
      const option = (label, card) => ({ label, does: { change: { action: "seen", request: change.id, by, seat, card } } });
      const options = [...cards.map((card) => option(briefCard(card), card)), option(isMine ? words.unsure : words.unseen, null)];
      const text = fill(isMine ? words.whichShown : words.whichSeen, { who: seatName(isMine ? by : seat) });
      return { topic: `card ${change.id} ${seat}`, text, options, by, seat, cards };
    });
}

// The server's prompt for a turn takes over from the phone's own, under another topic.
const gist = ({ by, seat, cards }) => cards && JSON.stringify([by, seat, [...cards].sort()]);

function firstOpen(now) {
  const waiting = outbox.waiting();
  const answers = waiting.filter(isAnswer).map(({ change }) => change);
  const answered = new Set(answers.flatMap(({ topic, topics = [] }) => [topic, ...topics]));
  const early = new Set(answers.filter(({ request }) => request).map((answer) => answer.gist));
  const standing = waiting.slice(Math.max(0, waiting.findLastIndex(({ change }) => ["undo", "amend"].includes(change.action))));
  const mine = standing.flatMap(waitingPrompts).reverse();
  const skipped = Math.max(0, ...answers.map(({ upto = 0 }) => upto));
  // While changes wait, the seat has a log of its own anyway, and there may be nothing to compare.
  const isOver = (prompt) => early.has(gist(prompt)) || prompt.skippedBy <= skipped || (prompt.topic === "apart" && waiting.length);
  const told = now.shared.prompts.filter((prompt) => !isOver(prompt));
  return [...mine, ...told].find(({ topic }) => !answered.has(topic));
}

// The advice marks one card whether there is a choice or not, so that it too looks the same from across the table.
function bestOf({ by, seat, cards }, now) {
  return seat === table.me && cards ? now.showOrder?.[by].find(([card]) => cards.includes(card))?.[0] : undefined;
}

export function promptedStep(now) {
  const prompt = firstOpen(now);
  if (!prompt) return null;
  const best = bestOf(prompt, now);
  const choices = prompt.options.map(({ label, does }) => ({
    label,
    note: best !== undefined && does.change?.card === best ? words.best : "",
    action: "prompted",
    value: { label: `${prompt.text} ${label}`, topic: prompt.topic, gist: gist(prompt), does },
  }));
  return { prompt: prompt.text, choices, look: "ready", isPrompted: true };
}

export function answer({ label, topic = "", gist, does }) {
  if (does.open) location.assign(does.open);
  else if (does.edit) editTurn("replace", does.edit);
  else {
    outbox.add({ ...does.change, topic, gist }, label);
    draw();
  }
}
