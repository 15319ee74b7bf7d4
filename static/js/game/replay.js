// Starts the replay: its steps are animated like a live game's, and the arrow keys take them.
import { byId } from "../page.js";
import "./motion.js";

const BUTTONS = { ArrowLeft: "previous-step", ArrowRight: "next-step" };

document.addEventListener("keydown", ({ key, target }) => {
  if (key in BUTTONS && !target.matches("input")) byId(BUTTONS[key]).click();
});

// The address follows the step, so that a reload or a change of language stays there.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.xhr.status === 200) history.replaceState(null, "", detail.xhr.responseURL);
});
