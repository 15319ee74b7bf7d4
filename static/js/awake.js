// Keeps the screen on during a game. Browsers offer this only over HTTPS or on localhost.
function stayAwake() {
  if (document.visibilityState === "visible") navigator.wakeLock?.request("screen").catch(() => {});
}

// The lock ends whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
