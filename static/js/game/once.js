// What this device has watched already, so that a reload doesn't play it again.
import { local } from "../storage.js";

const KEY = "watched";
const KEPT = 60;

/** True the first time that it is asked about an element's `data-once`. */
export function isFirstSight({ dataset: { once } }) {
  const watched = local.get(KEY) ?? [];
  if (watched.includes(once)) return false;
  local.set(KEY, [...watched, once].slice(-KEPT));
  return true;
}
