// Sounds the events that an update brings. Those that were there when the page loaded are past.
import { play } from "./sound.js";
import { afterUpdate, table } from "./updates.js";

const APART_SECONDS = 0.45;
// After a skip, only the end of it is heard.
const MOST = 2;

const cues = () => JSON.parse(table().dataset.cues ?? "[]");
let heard = cues().at(-1)?.[0] ?? -1;

afterUpdate(() => {
  const fresh = cues().filter(([event]) => event > heard);
  fresh.slice(-MOST).forEach(([, name], index) => play(name, index * APART_SECONDS));
  heard = fresh.at(-1)?.[0] ?? heard;
});
