// Shows the parts of the home page that are true of this phone.
import { areGamesAtRisk, isApple, isInAppleBrowser, isOnHomeScreen } from "../js/keeping.js";

const { phone } = top;

function draw() {
  const truths = {
    update: phone.update,
    "update-broken": phone.isUpdateBroken,
    full: phone.isFull,
    kept: phone.isKept && !areGamesAtRisk(),
    unkept: areGamesAtRisk(),
    "in-browser": !isOnHomeScreen(),
    install: phone.install,
    apple: isInAppleBrowser(),
    "apple-installed": isApple() && isOnHomeScreen(),
    other: !isApple() && !phone.install,
  };
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !truths[part.dataset.when];
}

document.getElementById("update").addEventListener("click", () => phone.update());
document.getElementById("install").addEventListener("click", () => phone.install?.());
addEventListener("phone:changed", draw);
draw();
