// Counts the guest's cards while they tap. The server has the last word.
import { byId, fill } from "../page.js";

const form = byId("take-seat");

function verdict(words) {
  const player = form.querySelector("[name=player]:checked");
  if (!player) return [words.name, false];
  const [least, most] = JSON.parse(player.dataset.sizes);
  const count = form.querySelectorAll("[name=hand]:checked").length;
  if (count < least) return [fill(words.more, { count: least - count }), false];
  if (count > most) return [fill(words.fewer, { count: count - most }), false];
  return [count < most ? words.maybe : words.ready, true];
}

function draw() {
  const [text, isReady] = verdict(JSON.parse(form.dataset.words));
  Object.assign(byId("seat-status"), { textContent: text, className: isReady ? "ready" : "" });
  for (const button of form.querySelectorAll(".dock button")) button.disabled = !isReady;
}

if (form) {
  form.addEventListener("input", draw);
  draw();
}
