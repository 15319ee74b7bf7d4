// What a notebook adds to the sheet's panel.
import { all, byId, onTap } from "../page.js";
import { closePanel, openPanel, panel } from "../sheet/panel.js";
import { correct, editTurn } from "./actions.js";
import { state } from "./live.js";

// The buttons that open under a turn in the log.
function choose(line) {
  const actions = byId("turn-actions");
  const { draft, ignored, hasGap } = JSON.parse(line.dataset.turn);
  for (const open of panel.querySelectorAll("[aria-expanded='true']")) open.setAttribute("aria-expanded", false);
  line.setAttribute("aria-expanded", true);
  line.after(actions);
  actions.hidden = false;
  const offered = { fill: hasGap, replace: Boolean(draft) && !hasGap, ignore: !ignored, count: ignored };
  for (const button of actions.children) button.hidden = offered[button.dataset.edit] === false;
  actions.scrollIntoView({ block: "nearest" });
}

onTap("[data-turn].line", choose);
onTap("[data-edit]", (button) => editTurn(button.dataset.edit, JSON.parse(button.closest("li").firstElementChild.dataset.turn)));
panel.addEventListener("htmx:afterSwap", () => all("[aria-current] > [data-turn]", panel).slice(0, 1).forEach(choose));

// The answers in "Before you accuse". The panel follows the notebook, which brings up the next pass.
function keepUp() {
  const shown = panel.open && byId("check");
  if (shown && Number(shown.dataset.version) < state.version) openPanel(shown.dataset.url);
}

onTap("[data-look]", (button) => {
  const look = JSON.parse(button.dataset.look);
  for (const answer of button.closest("li").querySelectorAll("[data-look]")) answer.disabled = true;
  // A card that was found changes the sheet, which is then what matters.
  if (look.had) closePanel();
  correct({ action: "look", ...look }, button.dataset.label);
});
document.addEventListener("sheet:shown", keepUp);
panel.addEventListener("htmx:afterSettle", keepUp);
