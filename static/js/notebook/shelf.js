// Says on the home page what has not reached each notebook yet.
import { all, byId, element, fill } from "../page.js";
import { download, parsed } from "../requests.js";
import { local } from "../storage.js";
import { gone, queueOf } from "./courier.js";

const lost = byId("lost-changes");
const lostChanges = () => [...gone].flatMap((id) => queueOf(id).waiting());

function draw() {
  for (const note of all("[data-unsaved]")) {
    const count = queueOf(note.dataset.notebook)[note.dataset.unsaved]().length;
    note.hidden = !count;
    note.textContent = fill(note.dataset.words, { count });
  }
  const labels = lostChanges().map(({ label }) => label);
  lost.hidden = !labels.length;
  lost.querySelector("ul").replaceChildren(...labels.map((textContent) => element("li", { textContent })));
}

document.addEventListener("courier:tried", async ({ detail }) => {
  const counted = detail.hasSent && parsed(await download(location.href)).getElementById(`facts-${detail.id}`);
  if (counted) byId(counted.id)?.replaceWith(counted);
  draw();
});
lost.querySelector("button").addEventListener("click", () => {
  for (const { key } of lostChanges()) local.remove(key);
  draw();
});
window.addEventListener("storage", draw);
draw();
