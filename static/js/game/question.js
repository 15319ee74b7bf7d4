// My next question, picked in the form or taken from the advice. It lasts until it is asked, through reloads too.
import { byId, onTap, showToast } from "../page.js";
import { session } from "../storage.js";
import { showSide } from "./side.js";
import { afterUpdate, find, table } from "./updates.js";

// The page's name holds the game and the seat, so a passed phone keeps its players' questions apart.
const KEY = `question:${location.pathname}:${table().dataset.page}`;

const form = () => find("form.question");

function show() {
  const planned = session.get(KEY) ?? {};
  for (const input of form()?.querySelectorAll("[type=radio]") ?? []) input.checked = planned[input.name] === input.value;
  for (const way of table().querySelectorAll("[data-room]")) way.classList.toggle("advised", way.dataset.room === planned.room);
}

onTap("[data-ask]", (advice) => {
  if (!find("#game")) return;
  const [suspect, weapon, room] = JSON.parse(advice.dataset.ask);
  session.set(KEY, { suspect, weapon, room });
  showSide(false);
  show();
  find("[data-peek][aria-pressed=true]")?.click();
  if (!form()) showToast(byId("side").dataset.planned);
});

document.addEventListener("change", ({ target }) => {
  if (form()?.contains(target)) session.set(KEY, { ...session.get(KEY), [target.name]: target.value });
});

document.addEventListener("htmx:beforeOnLoad", ({ target, detail }) => {
  if (target === form() && detail.xhr.status === 200) session.remove(KEY);
});

afterUpdate(show);
show();
