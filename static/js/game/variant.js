// The address keeps the form's choices, so they outlast a reload and a look at the rules.
const form = document.getElementById("new-game");

form.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`));
