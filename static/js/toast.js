// A short message over the page. It is a popover, so that it shows above an open panel too.
const SHOWN_MS = 6000;
const LETTER_MS = 70;
const toast = document.getElementById("toast");
let timer;

export function showToast(text) {
  if (text) toast.replaceChildren(Object.assign(document.createElement("p"), { className: "toast", textContent: text }));
  toast.togglePopover?.(false);
  toast.togglePopover?.(true);
  clearTimeout(timer);
  timer = setTimeout(hideToast, Math.max(SHOWN_MS, LETTER_MS * toast.textContent.length));
}

function hideToast() {
  toast.togglePopover?.(false);
  toast.replaceChildren();
}

toast.addEventListener("click", hideToast);
