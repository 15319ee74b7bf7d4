// Says what state the site is in, and starts it if the browser can run it. Written so that old browsers can read it.
(function () {
  var script = document.currentScript || document.querySelector("[data-shell]");
  var page = document.documentElement;
  var progress = document.getElementById("progress");
  var wanted = [].concat(navigator.languages || navigator.language);
  try {
    var chosen = JSON.parse(localStorage.getItem("casefile:preferences")) || {};
    wanted.unshift(chosen.language);
    page.setAttribute("data-theme", chosen.theme || "auto");
  } catch (error) {
    // The browser's own language will do.
  }
  page.lang = wanted.map(function (tag) { return String(tag).split("-")[0].replace(/\W/g, ""); })
    .filter(function (code) { return document.querySelector('[data-state][lang="' + code + '"]'); })[0] || page.lang;

  // `share` is how far it has come, from 0 to 1, or null for a bar that only moves.
  window.showState = function (state, share) {
    [].forEach.call(document.querySelectorAll("[data-state]"), function (part) {
      part.hidden = part.getAttribute("data-state") !== state || part.lang !== page.lang;
    });
    document.getElementById("splash").hidden = !state;
    progress.hidden = share === undefined;
    if (typeof share === "number") progress.value = share;
    else progress.removeAttribute("value");
  };
  document.addEventListener("click", function (event) {
    if (event.target.tagName === "BUTTON") location.reload();
  });

  var isInstalled = navigator.serviceWorker && navigator.serviceWorker.controller;
  // Python needs WebAssembly's exception handling and the patterns of Safari 16.4, and the pages need :has().
  // Without color-mix() they only lose some shades, which is no reason to shut a phone out of the games that it has.
  function isRecent() {
    try {
      new RegExp("(?<=a)");
      return WebAssembly.Exception && CSS.supports("selector(:has(a))") && (isInstalled || CSS.supports("color", "color-mix(in srgb, red, red)"));
    } catch (error) {
      return false;
    }
  }
  if (!isRecent()) return showState("unsupported");
  if (!window.isSecureContext) return showState("insecure");
  showState(isInstalled ? "starting" : "downloading", 0);
  var shell = document.createElement("script");
  shell.type = "module";
  shell.src = script.getAttribute("data-shell");
  shell.onerror = function () { showState("unreachable"); };
  document.head.appendChild(shell);
})();
