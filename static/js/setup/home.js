// The home page's panels. After a deletion, or on another page of the list, "My games" is open again.
import { byId, element } from "../page.js";

if (location.hash === "#notebooks") byId("notebooks").showModal();
const file = byId("file");

// The server hangs up on an upload that is far too large, which would look like bad Wi-Fi.
file.addEventListener("change", (event) => {
  if (file.files[0]?.size <= file.dataset.mostBytes) return;
  event.stopPropagation();
  if (!file.files.length) return;
  const notice = element("p", { className: "notice bad", textContent: file.dataset.tooLarge });
  byId("import-refusal").replaceChildren(notice);
  file.value = "";
});

// Otherwise, choosing the same file again after mending it would be no change.
file.form.addEventListener("htmx:afterRequest", () => file.form.reset());

// The neighbours are opponents, so the code is gone once its panel is closed.
byId("recovery")?.addEventListener("close", () => byId("code").replaceChildren());
