// The card in which the coach answers. It asks for one rung at a time, and lights up what it speaks of.
import { all, byId, element } from "../../page.js";
import { BACKGROUND, download, parsed } from "../../requests.js";
import { showView } from "../refresh.js";
import { buttonOf, flush, mark, rowOf, sayUnreachable, sheet } from "./marks.js";

const card = element("aside", { id: "coach-card", className: "coach-card", hidden: true, tabIndex: -1 });
card.setAttribute("aria-live", "polite");
let asked = 0;
// The log that the card speaks of.
let log;

const said = () => card.querySelector(".coach-body")?.dataset ?? {};
const logNow = () => byId("coach-line")?.dataset.log;

async function answerTo(path, headers) {
  const nodes = parsed(await download(sheet().dataset.url + path, headers));
  return nodes.querySelector(".coach-body") ? nodes : null;
}

async function consult(path) {
  const mine = ++asked;
  const nodes = (await flush()) && (await answerTo(path));
  if (mine !== asked || !sheet()) return;
  if (!nodes) return sayUnreachable();
  show(nodes);
}

function show(nodes) {
  const hadFocus = card.contains(document.activeElement);
  log = logNow();
  card.replaceChildren(nodes);
  if (!card.isConnected) sheet().after(card);
  card.hidden = false;
  if (said().row || said().wrong) showView("grid");
  const covered = byId("sheet-scroll").getBoundingClientRect().bottom - card.getBoundingClientRect().top;
  document.body.style.setProperty("--under-coach", `${Math.max(covered, 0)}px`);
  if (hadFocus) (card.querySelector(".coach-foot .button") ?? card).focus();
  lightUp()[0]?.scrollIntoView({ block: "nearest" });
}

function close() {
  asked += 1;
  card.hidden = true;
  card.replaceChildren();
  document.body.style.removeProperty("--under-coach");
  lightUp();
}

function lightUp() {
  for (const lit of all("#grid [data-lit]")) delete lit.dataset.lit;
  const { row, wrong = "[]", unproven = "[]" } = said();
  const kinds = { row: row ? [rowOf(JSON.parse(row))] : [], wrong: JSON.parse(wrong).map(buttonOf), unproven: JSON.parse(unproven).map(buttonOf) };
  return Object.entries(kinds).flatMap(([kind, found]) => found.filter(Boolean).map((one) => ((one.dataset.lit = kind), one)));
}

// A hint stays while the player tries marks, until it has been followed. A count of marks is soon out of date.
async function afterMarks() {
  const { tag } = said();
  if (card.querySelector("[data-wrong]")) return ACTIONS.which();
  if (card.querySelector("#marks-checked, #nothing-left, #misfit")) return close();
  if (!tag || !sheet()) return;
  const mine = asked;
  const nodes = await answerTo(`/praise?tag=${tag}`, BACKGROUND);
  if (nodes && mine === asked) show(nodes);
}

const ACTIONS = {
  hint() {
    const { tag = "", rung = 0 } = said();
    consult(`/hint?tag=${tag}&rung=${Number(rung) + 1}`);
  },
  check: () => consult("/marks"),
  which: () => consult("/marks?which"),
  mark({ marks }) {
    // Where the app has its own mark, mine was wrong and is rubbed out.
    mark(JSON.parse(marks).map(([[name, place], has]) => {
      const cell = [name, String(place)];
      return [cell, !buttonOf(cell)?.matches(".open") ? "" : has ? "yes" : "no"];
    }));
  },
  close,
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-coach]");
  if (button) ACTIONS[button.dataset.coach](button.dataset);
  // The card lies over the pad, which is wanted once a card is picked.
  else if (target.closest("[data-pick]")) close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && close());
document.body.addEventListener("sheet:changed", afterMarks);
document.addEventListener("sheet:shown", () => {
  // A virtual game's log only grows, so a hint stays true.
  const holds = sheet() && (log === logNow() || "lasts" in said());
  if (!card.hidden) holds ? lightUp() : close();
});
