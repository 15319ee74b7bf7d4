// Says on the home page what has not reached each notebook yet.
import { fill } from "../page.js";
import { gone, queueOf } from "./courier.js";

const lost = document.getElementById("lost-changes");

function draw() {
  for (const note of document.querySelectorAll("[data-unsaved]")) {
    const count = queueOf(note.dataset.notebook)[note.dataset.unsaved]().length;
    note.hidden = !count;
    note.textContent = fill(note.dataset.words, { count });
  }
  const labels = [...gone].flatMap((id) => queueOf(id).waiting()).map(({ label }) => label);
  lost.hidden = !labels.length;
  lost.querySelector("ul").replaceChildren(...labels.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

async function recount(id) {
  const html = await fetch(location.href).then((reply) => reply.text()).catch(() => "");
  const counted = new DOMParser().parseFromString(html, "text/html").getElementById(`facts-${id}`);
  if (counted) document.getElementById(counted.id)?.replaceWith(counted);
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
