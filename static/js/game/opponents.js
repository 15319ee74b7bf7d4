// Keeps the opponents' rows true to the form: whose face each has, how they play, and that there are enough.
import { all, byId, onTap } from "../page.js";

const form = byId("new-game");
const rows = () => all(".opponents > li");
const levelOf = (row) => row.querySelector(":checked").value;
const playing = () => rows().filter(levelOf);
const choose = (row, level) => (row.querySelector(`[value="${level}"]`).checked = true);

function show() {
  const fewest = (form.querySelector("[data-fewest]:checked")?.dataset.fewest ?? 2) - 1;
  for (const row of rows()) if (playing().length < fewest && !levelOf(row)) choose(row, levelOf(playing()[0] ?? row) || "casual");
  const others = all("[name=suspect]:not(:checked)").map((input) => input.value);
  rows().forEach((row, index) => {
    for (const part of all("[data-sitter]", row)) part.hidden = part.dataset.sitter !== others[index];
    for (const part of all("[data-level]", row)) part.hidden = part.dataset.level !== levelOf(row);
    const isNeeded = Boolean(levelOf(row)) && playing().length <= fewest;
    row.querySelector('[value=""]').disabled = isNeeded;
    row.querySelector(".needed").hidden = !isNeeded;
  });
  for (const button of all("[data-for-all]")) {
    button.setAttribute("aria-pressed", playing().every((row) => levelOf(row) === button.dataset.forAll));
  }
  for (const note of all("[data-in-a-duel]")) note.hidden = playing().length > 1;
}

form.addEventListener("click", ({ target, detail }) => {
  const level = target.closest("[data-for-all]")?.dataset.forAll;
  if (level) playing().forEach((row) => choose(row, level));
  // The arrow keys click too, on their way through the levels.
  if (detail && target.matches(".level input")) target.closest("dialog").close();
  show();
});
// In a panel, Enter means "this one", and mustn't deal the cards.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".level input")) return;
  event.preventDefault();
  event.target.closest("dialog").close();
});
form.addEventListener("change", show);
document.addEventListener("htmx:afterSwap", show);
// The back button brings the choices back without a word.
addEventListener("pageshow", show);
show();

// The address keeps the form's choices, so they outlast a reload and a look at the rules.
const keep = () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);

form.addEventListener("change", keep);
// These buttons set the levels without a change event.
onTap("[data-for-all]", keep);
