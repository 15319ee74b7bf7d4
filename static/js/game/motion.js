// Brings each update to life: tokens walk, dice roll, cards turn over and the account scrolls on.
import { roll, turnOver } from "../art/motion.js";
import { jump, walk } from "../art/tokens.js";
import { all, byId, pause } from "../page.js";
import { afterUpdate, beforeUpdate, isFirstSight, table } from "./updates.js";

const FLOURISH_MS = { rolled: 350, asked: 2400, showed: 1800, drew: 2800, revealed: 2600 };
const FAST = 2.5;
// A solo game doesn't wait for a long walk.
const BRISK = 2.5;

const frame = () => byId("board");
const speed = () => (table().dataset.fast ? FAST : 1);
const standOf = (token) => ({ at: token.dataset.at, transform: token.getAttribute("transform") });

const staged = new WeakSet();
let before = { events: Infinity, stands: new Map() };
let updates = 0;

function put(token, { at, transform }) {
  token.dataset.at = at;
  token.setAttribute("transform", transform);
}

function moveTokens() {
  const board = frame()?.querySelector(".mansion");
  if (!board) return;
  for (const { event, token, path } of JSON.parse(frame().dataset.motions)) {
    if (event < before.events) continue;
    if (path) walk(board, token, path, speed() * (table().dataset.alone && !table().dataset.shared ? BRISK : 1));
    else jumpFromBefore(board, token);
  }
}

// The new board is already drawn, so the token is put back first.
async function jumpFromBefore(board, card) {
  const token = board.querySelector(`[data-token="${card}"]`);
  const [end, update] = [standOf(token), updates];
  put(token, before.stands.get(card));
  await jump(board, card, end.at, speed());
  if (update === updates) put(token, end);
}

function unstaged(selector) {
  const found = all(selector, table()).filter((element) => !staged.has(element));
  found.forEach((element) => staged.add(element));
  return found;
}

async function turnCards() {
  const isNew = (card) => card.closest(".flourish") || isFirstSight(card.parentElement);
  const cards = unstaged(":is(.spotlight, .flourish) > .flip-card").filter(isNew);
  cards.forEach((card) => card.classList.remove("turned"));
  for (const card of cards) {
    await pause(250 / speed());
    await turnOver(card, speed());
  }
}

async function flourish(element) {
  const dice = element.querySelector(".dice");
  element.dataset.local = "";
  element.classList.add("on");
  if (dice) await roll(dice, speed());
  await pause(FLOURISH_MS[element.dataset.kind] / speed());
  element.classList.remove("on");
}

beforeUpdate(() => {
  const tokens = all("[data-token]", table());
  const stands = new Map(tokens.map((token) => [token.dataset.token, standOf(token)]));
  before = { events: Number(frame()?.dataset.events), stands };
});

afterUpdate(() => {
  updates += 1;
  moveTokens();
  for (const dice of unstaged(".feed .rolled_for_first .dice")) roll(dice, speed());
  turnCards();
  unstaged(".flourish").forEach(flourish);
});

// What was there when the page loaded has happened already, all but a card that waits to be seen.
unstaged(".flourish, .dice");
turnCards();
