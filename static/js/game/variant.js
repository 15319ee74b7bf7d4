// The address keeps the form's choices, so they outlast a reload and a look at the rules.
const form = document.getElementById("new-game");
const keep = () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);

form.addEventListener("change", keep);
// These buttons set the levels without a change event.
document.addEventListener("click", ({ target }) => target.closest("[data-for-all]") && keep());
