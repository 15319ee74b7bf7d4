// Draws the pad. Names go in as text, never as HTML.
import { all, byId, element, fill, hideToast } from "../page.js";
import { headingOf, seatChoice } from "./choices.js";
import { isUntouched } from "./draft.js";
import { briefCard, seatName, seats, table, withShown, words } from "./facts.js";
import { shownCards } from "./queue.js";

// Morphing keeps the focus, and doesn't make a screen reader repeat what is unchanged.
function redraw(target, children) {
  const fresh = element("div", {}, ...children);
  if (fresh.innerHTML !== target.innerHTML) Idiomorph.morph(target, [...fresh.childNodes], { morphStyle: "innerHTML" });
}

export function drawPad(draft, now, step) {
  const isIdle = isUntouched(draft);
  const desk = byId("pad").parentElement;
  // On a page that scrolls, the news and the first cards are at the top.
  if (isIdle && desk.dataset.step !== "idle") requestAnimationFrame(() => [window, byId("tiles")].forEach((part) => part.scrollTo(0, 0)));
  if (!isIdle && desk.dataset.step === "idle") hideToast();
  desk.dataset.step = isIdle ? "idle" : draft.step;
  desk.classList.toggle("editing", Boolean(draft.target));
  desk.classList.toggle("prompted", Boolean(step.isPrompted));
  desk.classList.toggle("has-accused", now.isOver || now.out.includes(table.me));
  drawCards(draft);
  drawLastTurn(now);
  byId("draft").hidden = isIdle;
  if (!isIdle) drawDraft(draft, step);
  redraw(byId("prompt"), [step.prompt]);
  byId("who").classList.toggle("ready", Boolean(step.seat));
  redraw(byId("who"), seats.map((seat) => choiceButton(seatChoice(seat, draft, now, step), { seat })));
  byId("answers").className = `keys answers ${step.look || ""}`;
  redraw(byId("answers"), step.choices.map((choice) => choiceButton(choice)));
}

function drawLastTurn(now) {
  redraw(byId("said"), [now.readBack || words.noTurn]);
  byId("correct").disabled = !(now.base === now.version ? now.lastTurn : now.lastQuestion);
  byId("undo").disabled = !now.undo;
  byId("redo").hidden = !now.redo;
  for (const arrow of ["undo", "redo"]) {
    const { name, text } = now[arrow] ?? {};
    byId(arrow).title = text ? `${words[arrow]} (${name}): ${text}` : words[arrow];
  }
}

function drawDraft(draft, step) {
  const { kind, by, tapped, cards } = draft;
  const asker = kind === "question" && by !== null && (by === table.me ? words.iAsk : fill(words.asker, { who: seatName(by) }));
  const mayReask = asker && draft.step !== "asker";
  redraw(byId("reask"), [headingOf(draft) || asker || document.querySelector(`#more [data-kind=${kind}]`)?.textContent || words.whoAsks, mayReask && element("small", { textContent: words.reask })]);
  byId("reask").disabled = !mayReask;
  byId("about").hidden = kind !== "question" || !cards.includes(tapped);
  Object.assign(byId("about"), { textContent: cards.includes(tapped) ? fill(words.about, { card: briefCard(tapped) }) : "" }).dataset.value = JSON.stringify(tapped ?? null);
  redraw(byId("aside"), [step.hint]);
}

function choiceButton({ label, note, action, value, isPressed, isDisabled, look = "" }, data = {}) {
  const parts = [element("span", { className: "name", textContent: label }), note && element("small", { textContent: note })];
  const button = element("button", { type: "button", className: `chip ${look}`, disabled: Boolean(isDisabled) }, ...parts);
  Object.assign(button.dataset, { do: action, value: JSON.stringify(value ?? null), ...data });
  if (isPressed !== undefined) button.setAttribute("aria-pressed", isPressed);
  return button;
}

// The card buttons are the sheet's, so this is due after each new sheet too. It touches only those that differ.
export function drawCards(draft) {
  for (const button of all("[data-pick]")) {
    const card = decodeURIComponent(button.dataset.pick);
    const [isMine, isPicked] = [draft.at.hand.includes(card), String(draft.cards.includes(card))];
    const isBarred = draft.kind === "leaves" && (isMine || draft.step === "cards" || (draft.step === "dealt" && table.me === null));
    if (button.getAttribute("aria-pressed") !== isPicked) button.setAttribute("aria-pressed", isPicked);
    button.toggleAttribute("disabled", isBarred);
  }
}

// "No connection" is said only when the server hasn't answered.
function failureInWords({ failure, reason }, count) {
  if (failure === "gone") return [words.gone, count && fill(words.kept, { count })];
  if (failure === "trouble") return [reason, count && fill(words.unsaved, { count })];
  return [count ? fill(words.behind, { count }) : words.offline];
}

export function drawOutbox(outbox, standing) {
  const waiting = outbox.waiting();
  const lines = outbox.refused().map(({ key, label, cards, shown, reason }) => {
    const text = element("p", {}, `${fill(words.refused, { what: withShown(label, shown).replace(/\.$/, "") })} ${reason}`);
    const again = cards && choiceButton({ label: words.again, action: "again", value: { key, cards } });
    return element("div", { className: "refused" }, text, again, choiceButton({ label: words.dismiss, action: "dismiss", value: key }));
  });
  if (outbox.failure) {
    const items = standing.map(({ label, change }) => element("li", { textContent: withShown(label, shownCards(change)) }));
    const list = items.length && element("ol", { tabIndex: 0, reversed: true }, ...items.reverse());
    lines.push(element("details", {}, element("summary", {}, failureInWords(outbox, items.length).filter(Boolean).join(" ")), list));
  } else if (waiting.length) {
    lines.push(element("p", { className: "saving", textContent: words.saving }));
  }
  byId("outbox").hidden = !lines.length;
  redraw(byId("outbox"), lines);
  document.body.classList.toggle("behind", waiting.length > 0);
}
