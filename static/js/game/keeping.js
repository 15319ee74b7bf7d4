// An update leaves alone what the player has typed, picked or opened.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated(name, element) {
    if (!element.closest("#table")) return true;
    if (name === "checked" || name === "open") return false;
    if (name === "value") return !element.matches("input[name=name]");
    return name !== "class" || !element.matches(".tray");
  },
  beforeNodeMorphed: (element) => !element.matches?.("#table [data-local]"),
});
