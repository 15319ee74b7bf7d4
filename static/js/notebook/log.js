// The buttons that open under a turn in the log.
const panel = document.getElementById("sheet-panel");

function choose(line) {
  const actions = document.getElementById("turn-actions");
  const { draft, ignored, hasGap } = JSON.parse(line.dataset.turn);
  for (const open of panel.querySelectorAll("[aria-expanded='true']")) open.setAttribute("aria-expanded", false);
  line.setAttribute("aria-expanded", true);
  line.after(actions);
  actions.hidden = false;
  const offered = { fill: hasGap, replace: Boolean(draft) && !hasGap, ignore: !ignored, count: ignored };
  for (const button of actions.children) button.hidden = offered[button.dataset.edit] === false;
  actions.scrollIntoView({ block: "nearest" });
}

// `onEdit` gets the edit's name, and the turn as the log showed it.
export function watchLog(onEdit) {
  panel.addEventListener("click", ({ target }) => {
    const line = target.closest("[data-turn]");
    const button = target.closest("[data-edit]");
    if (line) choose(line);
    if (button) onEdit(button.dataset.edit, JSON.parse(button.closest("li").firstElementChild.dataset.turn));
  });
  panel.addEventListener("htmx:afterSwap", () => {
    const line = panel.querySelector("[aria-current] > [data-turn]");
    if (line) choose(line);
  });
}
