// Keeps the screen on during a game. Browsers offer this only over HTTPS or on localhost.
let lock;

async function stayAwake() {
  if (document.hidden || lock?.released === false) return;
  const granted = await navigator.wakeLock?.request("screen").catch(() => {});
  lock = granted ?? lock;
}

// WebKit refuses until the page has been tapped, and the lock ends whenever the page is hidden.
for (const chance of ["pointerup", "click", "keydown", "visibilitychange"]) document.addEventListener(chance, stayAwake, true);
stayAwake();
