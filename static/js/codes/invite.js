// Copies or shares the link that carries the game.
import { byId, showToast } from "../page.js";

const [link, copy, share] = ["link", "copy", "share"].map(byId);

async function copyLink() {
  try {
    await navigator.clipboard.writeText(link.value);
    showToast(copy.dataset.done);
  } catch {
    link.hidden = false;
    link.select();
    showToast(copy.dataset.byHand);
  }
}

copy.addEventListener("click", copyLink);
share.hidden = !navigator.share;
share.addEventListener("click", () => navigator.share({ url: link.value }).catch(({ name }) => name === "AbortError" || copyLink()));
