// JSON in the browser's storage. Where that is blocked or full, values last as long as the page does.
const PREFIX = "casefile:";

function store(area) {
  const spare = new Map();
  const attempt = (action, otherwise) => {
    try {
      return action(window[area]);
    } catch {
      return otherwise?.();
    }
  };
  return {
    get: (key) => spare.get(key) ?? attempt((kept) => JSON.parse(kept.getItem(PREFIX + key))) ?? null,
    set(key, value) {
      spare.delete(key);
      attempt((kept) => kept.setItem(PREFIX + key, JSON.stringify(value)), () => spare.set(key, value));
    },
    remove(key) {
      spare.delete(key);
      attempt((kept) => kept.removeItem(PREFIX + key));
    },
    keys(start) {
      const kept = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
      return [...new Set([...kept, ...spare.keys()])].filter((key) => key.startsWith(start)).sort();
    },
  };
}

export const local = store("localStorage");
export const session = store("sessionStorage");
