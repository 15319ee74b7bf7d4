// The home page's panels. After a deletion, or on another page of the list, "My games" is open again.
if (location.hash === "#notebooks") document.getElementById("notebooks").showModal();
const file = document.getElementById("file");

// The server hangs up on an upload that is far too large, which would look like bad Wi-Fi.
file.addEventListener("change", (event) => {
  if (file.files[0]?.size <= file.dataset.mostBytes) return;
  event.stopPropagation();
  if (!file.files.length) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: file.dataset.tooLarge });
  document.getElementById("import-refusal").replaceChildren(notice);
  file.value = "";
});

// Otherwise, choosing the same file again after mending it would be no change.
file.form.addEventListener("htmx:afterRequest", () => file.form.reset());

// The neighbours are opponents, so the code is gone once its panel is closed.
document.getElementById("recovery")?.addEventListener("close", () => document.getElementById("code").replaceChildren());
