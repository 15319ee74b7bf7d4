// Shows the parts of the home page that are true of this phone.
const { phone } = top;
const isInstalled = top.matchMedia("(display-mode: standalone)").matches || Boolean(top.navigator.standalone);
// Only Safari on an iPhone or iPad has this property.
const isApple = "standalone" in navigator && navigator.maxTouchPoints > 0;

function draw() {
  const truths = {
    update: phone.update,
    "update-broken": phone.isUpdateBroken,
    full: phone.isFull,
    kept: phone.isKept === true,
    unkept: phone.isKept === false,
    "in-browser": !isInstalled,
    install: phone.install,
    apple: isApple && !isInstalled,
    other: !isApple && !phone.install,
  };
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !truths[part.dataset.when];
}

document.getElementById("update").addEventListener("click", () => phone.update());
document.getElementById("install").addEventListener("click", () => phone.install?.());
addEventListener("phone:changed", draw);
draw();
