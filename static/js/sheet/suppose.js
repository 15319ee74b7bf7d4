// A supposition stands until it is ended or its outcome is read. Only this tab knows of it.
import { byId, onTap, showToast } from "../page.js";
import { BACKGROUND, ask, parsed } from "../requests.js";
import { session } from "../storage.js";

const sheet = () => byId("sheet");
const table = () => byId("table")?.dataset ?? {};
// A table's page names its game and seat, so neither a rematch nor a passed phone inherits one.
const key = () => `suppose:${sheet().dataset.url}:${table().page}`;
let asked;
let line = "";

function draw() {
  const slot = byId("supposed");
  if (slot) Idiomorph.morph(slot, line, { morphStyle: "innerHTML" });
}

async function refresh() {
  const kept = session.get(key());
  const wanted = kept && `${key()} ${kept.query} ${sheet().dataset.stamp} ${table().entries}`;
  if (!kept) line = "";
  if (kept || asked) draw();
  if (wanted === asked || !(asked = wanted)) return;
  const reply = await ask(`${sheet().dataset.url}/supposed?${kept.query}`, BACKGROUND);
  const html = reply?.ok && (await reply.text());
  if (wanted !== asked) return;
  // A corrected set-up has lost the card or the player.
  if (reply?.status === 400) return keep(null);
  if (!html) return void (asked = "again");
  line = html;
  draw();
  // At a virtual table the sheet is mostly shut.
  const outcome = parsed(line).querySelector("[data-settled]");
  if (outcome && !kept.isTold && !byId("supposed")?.offsetParent) showToast(outcome.textContent.trim());
  session.set(key(), { ...kept, isTold: Boolean(outcome) });
}

function keep(query) {
  query ? session.set(key(), { query }) : session.remove(key());
  refresh();
}

onTap("[data-unsuppose]", () => keep(null));
document.addEventListener("htmx:afterSwap", ({ target }) => {
  const shown = target.id === "sheet-panel" && byId("supposition");
  shown ? keep(shown.dataset.openEnded) : refresh();
});
document.addEventListener("sheet:shown", refresh);
addEventListener("load", refresh);
