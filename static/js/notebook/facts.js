// What the server told the pad about this table, and the pad's words in the reader's language.
const read = (id) => JSON.parse(document.getElementById(id).textContent);

export const table = read("pad-table");
export const words = read("pad-words");
const cardNames = new Map(table.cardNames);

export const seats = table.players.map((_, seat) => seat);
export const cardName = (card) => cardNames.get(card);
export const seatName = (seat) => (seat === table.me ? words.me : table.players[seat].name);
export const briefName = (seat) => (seat === table.me ? words.me : table.players[seat].brief);
export const categoryOf = (card) => table.deck.findIndex((cards) => cards.includes(card));
export const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
