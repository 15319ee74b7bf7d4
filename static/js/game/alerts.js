// An open panel would hide a request for a seat, and shut out taps on it, so it makes way for a new one.
import { settle } from "./settle.js";
import { afterUpdate, table } from "./updates.js";

const urgent = () => [...table().querySelectorAll("#alerts > :not(#new-host)")].map((alert) => alert.id);
let known = urgent();

afterUpdate(() => {
  if (urgent().some((id) => !known.includes(id))) {
    for (const panel of document.querySelectorAll(".panel[open]")) panel.close();
    settle();
  }
  known = urgent();
});
