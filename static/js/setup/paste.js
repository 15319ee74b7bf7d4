// Corrections to a pasted deck. Each is one more hidden field, and the server draws what follows.
const form = document.getElementById("form");
const byId = (id) => document.getElementById(id);

form.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show]")) byId("result").scrollIntoView({ block: "start" });
  const button = target.closest("[data-fix], #undo-fix");
  if (!button) return;
  const { fix } = button.dataset;
  if (fix) byId("fixes").append(Object.assign(document.createElement("input"), { type: "hidden", name: "fix", value: fix }));
  else if (button.id === "undo-fix") byId("fixes").lastElementChild?.remove();
  for (const picked of form.querySelectorAll("[name=picked]:checked")) picked.checked = false;
  byId("result").focus({ preventScroll: true });
  byId("live").dispatchEvent(new Event("input", { bubbles: true }));
});

let isPicked = false;
form.addEventListener("input", ({ target }) => (isPicked = target.name === "picked"));
form.addEventListener("htmx:afterSettle", () => {
  if (isPicked) byId("corrections")?.scrollIntoView({ block: "nearest" });
  isPicked = false;
});
