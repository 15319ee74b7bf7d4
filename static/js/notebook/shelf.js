// Says on the home page what has not reached each notebook yet.
import { all, byId, element, fill } from "../page.js";
import { download, parsed } from "../requests.js";
import { gone, queueOf } from "./courier.js";

const lost = byId("lost-changes");

function draw() {
  for (const note of all("[data-unsaved]")) {
    const count = queueOf(note.dataset.notebook)[note.dataset.unsaved]().length;
    note.hidden = !count;
    note.textContent = fill(note.dataset.words, { count });
  }
  const labels = [...gone].flatMap((id) => queueOf(id).waiting()).map(({ label }) => label);
  lost.hidden = !labels.length;
  lost.querySelector("ul").replaceChildren(...labels.map((textContent) => element("li", { textContent })));
}

async function recount(id) {
  const counted = parsed(await download(location.href)).getElementById(`facts-${id}`);
  if (counted) byId(counted.id)?.replaceWith(counted);
}

document.addEventListener("courier:tried", async ({ detail }) => {
  if (detail.hasSent) await recount(detail.id);
  draw();
});
lost.querySelector("button").addEventListener("click", () => {
  for (const queue of [...gone].map(queueOf)) for (const { key } of queue.waiting()) queue.dismiss(key);
  draw();
});
window.addEventListener("storage", draw);
draw();
