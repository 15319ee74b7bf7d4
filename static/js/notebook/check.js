// The answers in "Before you accuse". The panel follows the notebook, which brings up the next pass.
import { closePanel, openPanel } from "../sheet/panel.js";
import { state } from "./live.js";

const panel = document.getElementById("sheet-panel");

function keepUp() {
  const shown = panel.open && document.getElementById("check");
  if (shown && Number(shown.dataset.version) < state.version) openPanel(shown.dataset.url);
}

// `onLook` gets the change, and what to call it while it waits.
export function watchCheck(onLook) {
  panel.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-look]");
    if (!button) return;
    const look = JSON.parse(button.dataset.look);
    for (const answer of button.closest("li").querySelectorAll("[data-look]")) answer.disabled = true;
    // A card that was found changes the sheet, which is then what matters.
    if (look.had) closePanel();
    onLook({ action: "look", ...look }, button.dataset.label);
  });
  document.addEventListener("sheet:shown", keepUp);
  panel.addEventListener("htmx:afterSettle", keepUp);
}
