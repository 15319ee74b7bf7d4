// Tokens walk and jump across the board that mansion.py draws.
import { animate } from "./motion.js";

const STEP_MS = 170;
const JUMP_MS = 650;
const ELBOW_ROOM = 25;

/** Walks a token square by square along `path`, which includes both ends. */
export async function walk(board, card, path, speed = 1) {
  const token = tokenOf(board, card);
  const start = token.dataset.at === path[0] ? standOf(token) : placeAt(board, token, path[0]);
  const end = placeAt(board, token, path.at(-1));
  const steps = stepsAlong(board, path);
  const stands = [start, ...steps.slice(areaOf(board, path[0]) ? 0 : 1, areaOf(board, path.at(-1)) ? undefined : -1), end];
  const hops = stands.slice(1).flatMap((stand, index) => [between(stands[index], stand, 4, 1.12), stand]);
  await move(token, path.at(-1), [start, ...hops], (stands.length - 1) * STEP_MS, speed);
}

/** Draws the way that a token would walk, or with no `path` takes it away. */
export function showRoute(board, path) {
  const route = board.querySelector(".route");
  route.classList.toggle("shown", Boolean(path));
  if (!path) return;
  const steps = stepsAlong(board, path);
  for (const line of route.querySelectorAll("path")) line.setAttribute("d", `M${steps.map(({ x, y }) => `${x} ${y}`).join("L")}`);
  route.querySelector("circle").setAttribute("transform", `translate(${steps.at(-1).x} ${steps.at(-1).y})`);
}

/** Lifts a token over the walls to `spot`. */
export async function jump(board, card, spot, speed = 1) {
  const token = tokenOf(board, card);
  const [start, end] = [standOf(token), placeAt(board, token, spot)];
  await move(token, spot, [start, between(start, end, 14, 1.7), end], JUMP_MS, speed, "ease-in-out");
}

async function move(token, spot, stands, milliseconds, speed, easing) {
  const { x, y, scale } = stands.at(-1);
  token.classList.add("moving");
  token.dataset.at = spot;
  token.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  const frames = stands.map(({ x, y, scale }) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` }));
  await animate(token, frames, milliseconds, speed, easing);
  // Reading the style settles it, so that the transition doesn't replay the move.
  getComputedStyle(token).transform;
  token.classList.remove("moving");
}

const tokenOf = (board, card) => board.querySelector(`[data-token="${card}"]`);
const areaOf = (board, spot) => board.querySelector(`[data-area="${spot}"]`);
const numbers = (text) => text.match(/-?[\d.]+/g).map(Number);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, lift, scale) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 - lift, scale });

function standOf(token) {
  const [x, y, scale] = numbers(token.getAttribute("transform"));
  return { x, y, scale };
}

function middleOf(board, square) {
  const cell = Number(board.dataset.cell);
  const column = square.charCodeAt(0) - "a".charCodeAt(0);
  return { x: (column + 0.5) * cell, y: (square.slice(1) - 0.5) * cell, scale: 0.95 };
}

/** A room is left and entered by the cell just inside its door. */
function stepsAlong(board, path) {
  return path.map((spot, index) => {
    const area = areaOf(board, spot);
    if (!area) return middleOf(board, spot);
    const square = path[index ? index - 1 : 1];
    const [x, y] = numbers(area.getAttribute(`data-door-${square}`));
    return { ...middleOf(board, square), x, y };
  });
}

/** Where a token stands on a spot: as drawn if it is there, or else clear of the others until the next board. */
function placeAt(board, token, spot) {
  if (token.dataset.at === spot) return standOf(token);
  const area = areaOf(board, spot);
  if (!area) return middleOf(board, spot);
  const [left, top, width, height] = numbers(area.dataset.floor);
  const others = [...board.querySelectorAll(`[data-at="${spot}"]`)].map(standOf);
  const middle = { x: left + width / 2, y: top + height / 2 };
  const merit = (stand) => 10 * Math.min(ELBOW_ROOM, ...others.map((other) => apart(stand, other))) - apart(stand, middle);
  let best = middle;
  for (let x = left + 13; x <= left + width - 13; x += 4) {
    for (let y = top + 13; y <= top + height - 13; y += 4) {
      if (merit({ x, y }) > merit(best)) best = { x, y };
    }
  }
  return { ...best, scale: Number(board.dataset.zoom) };
}
