// Gives Today's case the phone's own date, also on a page that has stood open overnight.
const form = document.getElementById("today");

function stamp() {
  const now = new Date();
  form.elements.date.value = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

function ask() {
  stamp();
  if (!document.hidden) form.dispatchEvent(new Event("dated"));
}

form.addEventListener("submit", stamp);
addEventListener("pageshow", ask);
document.addEventListener("visibilitychange", ask);
