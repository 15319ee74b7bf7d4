// The example's walk through one turn. The step follows from the pad and the sheet, so it survives a slip, an undo or a reload.
import { byId } from "../page.js";
import { session } from "../storage.js";
import { draft, now, outbox } from "./desk.js";
import { table } from "./facts.js";

const KEY = `tour:${table.id}`;
const LAST_OF_THE_EXAMPLE = "white,lead_pipe,living_room";
const tour = byId("tour");
const asked = String(JSON.parse(tour.dataset.asked));

// None, once the player has gone another way.
function step() {
  const [last, { kind, target, by, cards }] = [now().lastQuestion, draft()];
  const isAtCoach = byId("sheet").dataset.help === "coach";
  if (session.get(KEY) === "ended" || isAtCoach || kind !== "question" || target) return 0;
  if (String(last?.cards) === LAST_OF_THE_EXAMPLE) return by === table.me && String(cards) === asked ? 2 : 1;
  if (String(last?.cards) !== asked || last.answerers.length) return 0;
  if (!byId("solved")) return outbox.waiting().length ? 2 : 0;
  return session.get(KEY) === "explained" ? 4 : 3;
}

function show() {
  const due = step();
  tour.hidden = !due;
  tour.parentElement.dataset.tour = due;
  tour.querySelectorAll("p").forEach((words, index) => (words.hidden = index + 1 !== due));
}

// On the window, so that it comes after the pad has taken the tap.
addEventListener("click", ({ target }) => {
  const due = Number(tour.parentElement.dataset.tour);
  if (target.closest(due === 4 ? "#end-tour, #pad, [data-pick]" : "#end-tour")) session.set(KEY, "ended");
  else if (due === 3 && target.closest("#why")) session.set(KEY, "explained");
  show();
});
document.addEventListener("sheet:shown", show);
show();
