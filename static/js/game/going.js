// The board as the control. A room in reach is entered at once. A walk that ends in a corridor is shown first.
import { showRoute } from "../art/tokens.js";
import { all, element } from "../page.js";
import { local } from "../storage.js";
import { afterUpdate, find, table } from "./updates.js";

// Time to see a slip of the thumb, and cancel it.
const GRACE_MS = 2500;
// How far from a square's middle a tap still means it: from inside a room, and from anywhere else.
const EDGE_PX = 12;
const THUMB_PX = 22;
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const LIST_KEY = "list-ways";

const stops = () => JSON.parse(find("[data-stops]")?.dataset.stops ?? "{}");
const dots = () => all("circle[data-spot]", table());
const least = (things, measure) => things.sort((a, b) => measure(a) - measure(b))[0];

let picked;
let timer;

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function draw() {
  if (!find(".stop.on")) picked = undefined;
  for (const place of table().querySelectorAll("[data-spot]")) place.classList.toggle("picked", place.dataset.spot === picked);
  if (find(".mansion")) showRoute(find(".mansion"), stops()[picked]?.path);
  find("#list-ways")?.setAttribute("aria-expanded", Boolean(local.get(LIST_KEY)));
}

/** With no spot, nothing is picked any more. */
function pick(spot, mayGoAhead = false) {
  const [stop, bar, go] = [stops()[spot], find(".stop"), find("#confirm-stop")];
  clearTimeout(timer);
  if (!bar) return;
  picked = spot;
  const words = bar.querySelector("p");
  words.textContent = stop ? (stop.says ?? words.dataset.square) : "";
  bar.classList.toggle("on", Boolean(stop));
  bar.classList.remove("soon");
  draw();
  if (!stop) return;
  // The board shows which square it is. A screen reader has only its name to go by.
  if (!stop.says) words.append(element("span", { className: "unseen", textContent: ` ${spot}` }));
  Object.assign(go, { name: "move", value: `walk ${stop.path.at(-1)}` });
  go.toggleAttribute("data-draws", Boolean(stop.draws));
  if (!(mayGoAhead && stop.meant)) return;
  bar.style.setProperty("--grace", `${GRACE_MS}ms`);
  // Reading the layout starts the bar's animation afresh.
  bar.offsetWidth;
  bar.classList.add("soon");
  timer = setTimeout(() => go.isConnected && go.click(), GRACE_MS);
}

/** Near a wall the square wins over the room, since a square can still be cancelled. */
function spotAt({ target, clientX, clientY }) {
  const room = target.closest(".area")?.dataset.spot;
  const away = (dot) => Math.hypot(middleOf(dot).x - clientX, middleOf(dot).y - clientY);
  const offered = stops();
  // A star is worth a larger target than its square.
  const aim = (dot) => away(dot) - (offered[dot.dataset.spot]?.draws && !find(".stop.on") ? EDGE_PX / 2 : 0);
  const dot = least(dots(), aim);
  return dot && aim(dot) < (room ? EDGE_PX : THUMB_PX) ? dot.dataset.spot : room;
}

function isUnder(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left < clientX && clientX < right && top < clientY && clientY < bottom;
}

function tapBoard(event) {
  // A tap on cards that still lie on the board puts them away, and isn't meant for the room beneath.
  const cards = find(".flourish.on:not([data-kind=rolled])");
  if (cards && [...cards.children].some((part) => isUnder(part, event))) return cards.classList.remove("on");
  const spot = spotAt(event);
  if (spot && spot === picked) return find("#confirm-stop").click();
  pick(spot in stops() ? spot : undefined, true);
  if (!picked) find(`.choice [name=move][data-room="${spot}"]`)?.click();
}

/** The arrow keys go from dot to dot, beginning at the token. */
function pickBeside([dx, dy]) {
  const end = stops()[picked]?.path.at(-1);
  const from = middleOf(find(end ? `[data-spot="${end}"]` : ".token .turn"));
  const along = (dot) => (middleOf(dot).x - from.x) * dx + (middleOf(dot).y - from.y) * dy;
  const across = (dot) => Math.abs((middleOf(dot).x - from.x) * dy + (middleOf(dot).y - from.y) * dx);
  const next = least(dots().filter((dot) => along(dot) > 1), (dot) => along(dot) + 2 * across(dot));
  if (!next) return;
  pick(next.dataset.spot);
  find("#confirm-stop").focus();
}

function cancel() {
  pick();
  find("#list-ways").focus();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#board")) return tapBoard(event);
  // Whoever turns to something else, such as the sheet, is still thinking.
  clearTimeout(timer);
  find(".stop")?.classList.remove("soon");
  if (target.closest("#cancel-stop")) cancel();
  if (!target.closest("#list-ways")) return;
  local.set(LIST_KEY, !local.get(LIST_KEY));
  draw();
});

document.addEventListener("keydown", (event) => {
  const isFree = event.target === document.body || event.target.closest("#dock");
  if (!isFree || !find(".stop") || event.altKey || event.metaKey || document.querySelector("dialog[open], .side-open")) return;
  if (event.key === "Escape" && picked) cancel();
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  pickBeside(ARROWS[event.key]);
});

afterUpdate(draw);
draw();
