// Reveals the way on once the table has stood still for long enough. No update comes to do it.
import { afterUpdate, table } from "./updates.js";

let timer;

function watch() {
  clearTimeout(timer);
  const offer = table().querySelector("[data-stuck-in]");
  if (offer) timer = setTimeout(() => (offer.hidden = false), offer.dataset.stuckIn * 1000);
}

afterUpdate(watch);
watch();
