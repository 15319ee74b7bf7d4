// Draws the pad. Names go in as text, never as HTML.
import { isUntouched, takesSeat } from "./draft.js";
import { fill, table, withShown, words } from "./facts.js";
import { shownCards } from "./queue.js";

const byId = (id) => document.getElementById(id);
const answers = byId("answers");
const layout = answers.className;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// Morphing keeps the focus, and doesn't make a screen reader repeat what is unchanged.
function redraw(target, children) {
  const fresh = element("div", {}, ...children);
  if (fresh.innerHTML !== target.innerHTML) Idiomorph.morph(target, [...fresh.childNodes], { morphStyle: "innerHTML" });
}

export function drawPad(draft, now, step, isFolded) {
  const isIdle = isUntouched(draft);
  byId("pad").parentElement.classList.toggle("folded", isFolded);
  byId("fold").lastElementChild.textContent = isFolded ? words.smaller : words.bigger;
  for (const button of byId("who").children) {
    const seat = Number(button.dataset.seat);
    const isChosen = takesSeat(draft) && seat === draft.by;
    const isGone = draft.at.gone.includes(seat);
    const standing = isGone ? words.left : now.away.includes(seat) ? words.away : now.out.includes(seat) ? words.out : "";
    button.setAttribute("aria-pressed", isChosen);
    button.classList.toggle("gone", isGone);
    button.disabled = !takesSeat(draft) || isGone || (draft.kind === "leaves" && seat === table.me);
    button.lastElementChild.textContent = (isChosen && words.roles[draft.kind]) || standing;
  }
  drawCards(draft, isFolded);
  redraw(byId("prompt"), [step.hint && element("strong", { textContent: `${step.hint} ` }), step.prompt]);
  byId("undo").hidden = !isIdle;
  byId("undo").disabled = !now.undo;
  byId("redo").hidden = !(isIdle && now.redo);
  for (const arrow of ["undo", "redo"]) {
    const { name = "", text } = now[arrow] ?? {};
    byId(arrow).lastElementChild.textContent = name;
    byId(arrow).title = text ? `${words[arrow]} (${name}): ${text}` : words[arrow];
    byId(arrow).setAttribute("aria-label", byId(arrow).title);
  }
  byId("cancel").hidden = isIdle;
  answers.className = `${layout} ${step.look || ""}`;
  byId("fold").inert = step.choices.some(({ isAside }) => isAside);
  const caption = step.caption ? [element("span", { className: "caption", textContent: step.caption })] : [];
  redraw(answers, [...caption, ...step.choices.map(choiceButton)]);
}

function choiceButton({ label, note, action, value, isPressed, isDisabled, isMain, isAside }) {
  const parts = [element("span", { className: "name", textContent: label }), note && element("small", { textContent: note })];
  const className = ["chip", isMain && "main", isAside && "aside"].filter(Boolean).join(" ");
  const button = element("button", { type: "button", className, disabled: Boolean(isDisabled) }, ...parts);
  Object.assign(button.dataset, { do: action, value: JSON.stringify(value ?? null) });
  if (isPressed !== undefined) button.setAttribute("aria-pressed", isPressed);
  return button;
}

// The card buttons are the sheet's, so this is due after each new sheet too. It touches only those that differ.
export function drawCards(draft, isFolded) {
  for (const button of document.querySelectorAll("#grid [data-pick]")) {
    const card = decodeURIComponent(button.dataset.pick);
    const [isMine, isPicked] = [draft.at.hand.includes(card), String(draft.cards.includes(card))];
    const isBarred = draft.kind === "leaves" && (isMine || draft.step === "cards" || (draft.step === "dealt" && table.me === null));
    if (button.getAttribute("aria-pressed") !== isPicked) button.setAttribute("aria-pressed", isPicked);
    button.classList.toggle("mine", isMine);
    button.toggleAttribute("disabled", isFolded || isBarred);
  }
}

// "No connection" is said only when the server hasn't answered.
function failureInWords({ failure, reason }, count) {
  if (failure === "gone") return [words.gone, count && fill(words.kept, { count })];
  if (failure === "trouble") return [reason, count && fill(words.unsaved, { count })];
  return [count ? fill(words.behind, { count }) : words.offline];
}

export function drawOutbox(outbox) {
  const waiting = outbox.waiting();
  const lines = outbox.refused().map(({ key, label, cards, shown, reason }) => {
    const text = element("p", {}, `${fill(words.refused, { what: withShown(label, shown).replace(/\.$/, "") })} ${reason}`);
    const again = cards && choiceButton({ label: words.again, action: "again", value: { key, cards } });
    return element("div", { className: "refused" }, text, again, choiceButton({ label: words.dismiss, action: "dismiss", value: key }));
  });
  if (outbox.failure) {
    const [summary, detail] = failureInWords(outbox, waiting.length);
    lines.push(element("p", {}, element("strong", { textContent: summary }), detail && ` ${detail}`));
    const newestFirst = waiting.map(({ label, change }) => element("li", { textContent: withShown(label, shownCards(change)) })).reverse();
    if (waiting.length) lines.push(element("ol", { tabIndex: 0, reversed: true }, ...newestFirst));
  } else if (waiting.length) {
    lines.push(element("p", { className: "saving", textContent: words.saving }));
  }
  byId("outbox").hidden = !lines.length;
  redraw(byId("outbox"), lines);
  document.body.classList.toggle("behind", waiting.length > 0);
}
