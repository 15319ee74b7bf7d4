// What the server told the pad about this table, and the pad's words in the reader's language.
import { byId, fill } from "../page.js";

const read = (id) => JSON.parse(byId(id).textContent);

export const table = read("pad-table");
export const words = read("pad-words");
const cardNames = new Map(table.cardNames);

export const seats = table.players.map((_, seat) => seat);
export const cardName = (card) => cardNames.get(card)?.[0];
export const briefCard = (card) => cardNames.get(card)[1];
export const seatName = (seat) => (seat === table.me ? words.me : table.players[seat].name);
export const briefName = (seat) => (seat === table.me ? words.me : table.players[seat].brief);
export const categoryOf = (card) => table.deck.findIndex((cards) => cards.includes(card));

export function handCount(count, [least, most]) {
  const size = most - least === 1 ? fill(words.either, { least, most }) : [...new Set([least, most])].join("–");
  return fill(words.handCount, { count, size });
}

// A change that isn't saved, with the cards that were shown in it, since the sheet doesn't have them.
export function withShown(label, shown = []) {
  return shown.length ? fill(words.withShown, { turn: label, cards: shown.map((card) => cardName(card) ?? card).join(", ") }) : label;
}
