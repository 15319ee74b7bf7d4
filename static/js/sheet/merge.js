// Merges a new sheet into the page. Most cells stay as they are, and reading them again took most of the time and memory.
import { byId } from "../page.js";
import { parsed } from "../requests.js";

// Each of these names its card, and a cell its place too, so an equal one can't belong elsewhere.
const CELL = /<(td(?=>)|th(?= scope="row")).*?<\/\1>/gs;

/** A reply's nodes, in which the cells that the page has already are left empty. So merge them at once. */
export function parsedSheet(html) {
  const shown = new Set(byId("grid")?.innerHTML.match(CELL));
  return parsed(html.replace(CELL, (cell, tag) => (shown.has(cell) ? `<${tag} data-same></${tag}>` : cell)));
}

export function merge(sheet, next) {
  const differs = (old, fresh) => !fresh.hasAttribute?.("data-same") && !old.isEqualNode(fresh);
  Idiomorph.morph(sheet, next, { callbacks: { beforeNodeMorphed: differs } });
}
