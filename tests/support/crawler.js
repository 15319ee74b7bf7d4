// The page's half of crawler.py.
{
  const CONTROLS = "a[href], button, summary, input:not([type=hidden]), select, textarea, [data-spot], [role=button]";
  const TELLING = ["type", "name", "form", "href", "id", "data-do", "data-edit", "data-kind", "data-open", "data-panel", "data-tray"];
  let [requests, isLeaving] = [0, false];

  // Time stands still until the crawler moves it. The window's name outlasts a page.
  Date.now = () => Number(window.name);

  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (method, url, ...rest) {
    this.isPoll = /\/state\b/.test(url);
    open.call(this, method, url, ...rest);
  };
  // With no polls, the computers make no moves between two taps.
  XMLHttpRequest.prototype.send = function (body) {
    if (this.isPoll) return;
    requests++;
    this.addEventListener("loadend", () => requests--);
    send.call(this, body);
  };
  const realFetch = fetch;
  window.fetch = async (...given) => {
    requests++;
    try {
      const reply = await realFetch(...given);
      await reply.clone().arrayBuffer();
      return reply;
    } finally {
      requests--;
    }
  };
  navigation.addEventListener("navigate", (event) => (isLeaving ||= !event.destination.sameDocument && event.downloadRequest === null));

  const withoutIds = (text) => text.replace(/[0-9a-f]{12,}/g, "*");
  // Controls that differ only in their card, seat or turn are of one kind.
  function kindOf(control) {
    const isChoice = control.matches("input, textarea");
    const told = TELLING.filter((name) => control.hasAttribute(name) && !(isChoice && name === "id"));
    const parts = told.map((name) => `${name}=${control.getAttribute(name).replace(/^(card|category|add)-.*|\?.*/, "$1")}`);
    const within = control.closest("dialog, form");
    const place = within && !control.matches("[data-close]:not([data-do], [data-kind])") ? within.getAttribute("action") ?? within.id : "";
    const label = control.matches("summary") ? control.parentElement.id : control.matches("[name=move]") ? control.value.split(" ")[0] : "";
    // What every page has from base.html is the same on each.
    const page = control.matches("[name=language], [name=theme], #menu .panel-head *") ? "" : location.pathname;
    const words = [page, place, control.localName, label, ...parts, ...Object.keys(control.dataset)];
    return withoutIds(words.filter(Boolean).join(" ")).replace(/\d+/g, "#");
  }

  function controls() {
    const top = [...document.querySelectorAll(":modal")].at(-1) ?? document;
    const shown = [...top.querySelectorAll(CONTROLS)].filter((one) => !one.disabled && one.checkVisibility({ visibilityProperty: true }));
    return new Map(shown.map((one) => [kindOf(one), one]));
  }

  window.crawler = {
    /** What the page holds and offers once it has come to rest. The other pauses are ended, to try the guard alone. */
    async rest() {
      for (let calm = 0; calm < 2; ) {
        await new Promise((done) => setTimeout(done, 4));
        const isBusy = requests || isLeaving || document.readyState !== "complete" || document.querySelector(".htmx-settling, .htmx-swapping, a[aria-busy]");
        calm = isBusy ? 0 : calm + 1;
      }
      document.querySelector(".paused")?.classList.remove("paused");
      for (const one of document.getAnimations()) if (one.effect.getTiming().iterations < 99) one.finish();
      const held = {
        page: withoutIds(location.pathname),
        cookies: document.cookie,
        local: { ...localStorage },
        session: { ...sessionStorage, "casefile:tap": null },
        fields: [...document.querySelectorAll("input, textarea, select")].map((one) => `${one.name} ${one.value} ${one.checked}`),
        open: [...document.querySelectorAll("[open], [aria-pressed=true], [aria-expanded=true]")].map(kindOf),
      };
      return { held, kinds: [...controls().keys()] };
    },

    /** A moment later, where the last control of a kind can be tapped. */
    aim(kind, repeating) {
      window.name = Date.now() + 1000;
      const control = controls().get(kind);
      if (!control) return null;
      control.scrollIntoView({ block: "center", behavior: "instant" });
      if (!control.closest("#toast")) document.getElementById("toast").hidePopover();
      const { x, y, width, height } = control.getClientRects()[0];
      const point = [x + width / 2, y + height / 2];
      const isHit = (control.closest("label, svg") ?? control).contains(document.elementFromPoint(...point));
      return isHit ? { point, repeats: control.matches(repeating) } : null;
    },
  };
}
