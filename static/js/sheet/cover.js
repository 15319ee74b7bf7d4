// One tap hides the page from a neighbour. It stays hidden through a reload.
import { session } from "../storage.js";

const cover = document.getElementById("cover");

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-cover]")) return;
  session.set("covered", location.pathname);
  cover.showModal();
});
cover.addEventListener("close", () => session.remove("covered"));
if (session.get("covered") === location.pathname) cover.showModal();
