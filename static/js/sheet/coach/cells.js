// The coach's cells on the page. A cell is named as [card, place].
export const sheet = () => document.querySelector('#sheet[data-help="coach"]');

export function rowOf(card) {
  return [...(sheet()?.querySelectorAll("#grid [data-card]") ?? [])].find((row) => decodeURIComponent(row.dataset.card) === card);
}

export const buttonOf = ([card, place]) => rowOf(card)?.querySelector(`[data-place="${place}"]`);

export const cellOf = (button) => [decodeURIComponent(button.closest("[data-card]").dataset.card), button.dataset.place];

// The app's own marks can't be changed, but one of mine that goes against them can be rubbed out.
export const isMine = (button) => button.matches(".open, [data-mark]");

export function markOf(button) {
  const shown = button.dataset.mark ?? "";
  return { implied: "", twice: "yes" }[shown] ?? shown;
}

export function draw(cell, mark) {
  const button = buttonOf(cell);
  if (!button || markOf(button) === mark) return;
  if (mark) button.dataset.mark = mark;
  else delete button.dataset.mark;
}
