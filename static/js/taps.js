// A double tap counts once: a tap soon after another, in the same place, is dropped, whatever lies there by then.
// This is no module, since those run late, and the second tap may land on a page that has only just been drawn.
{
  const DOUBLE_MS = 500;
  const THUMB_PX = 24;
  const KEY = "casefile:tap";
  // What is meant to be tapped again and again. Each needs an id, since it may be drawn anew between the taps.
  const REPEATS = "[data-repeats], [data-step], #redo, .stepping button, textarea, input:not([type])";
  // With the coach, every tap on a cell of mine counts, and so does one on its neighbour.
  const MARKS = '[data-help="coach"] #grid [data-place]:is(.open, [data-mark])';

  let last = null;
  let isSecond = false;
  try {
    last = JSON.parse(sessionStorage.getItem(KEY));
  } catch {
    // With storage blocked, each page is guarded by itself.
  }

  const describe = (event) => ({
    // When the thumb came down, however busy the page was, by a clock that the next page shares.
    time: Date.now() - (performance.now() - event.timeStamp),
    // An address bar that slides in moves the first, and in some browsers scrolling moves the second.
    places: [[event.clientX, event.clientY], [event.screenX, event.screenY]],
    repeats: event.target.closest?.(MARKS) ? MARKS : event.target.closest?.(REPEATS)?.id,
  });

  const followsLast = ({ time, places, repeats }) =>
    Math.abs(time - last.time) < DOUBLE_MS &&
    places.some(([x, y], index) => Math.hypot(x - last.places[index][0], y - last.places[index][1]) < THUMB_PX) &&
    !(repeats && repeats === last.repeats);

  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  // A touch is a mousedown too, once it has proved to be no swipe. A label's one tap is two clicks.
  addEventListener("mousedown", (event) => {
    const tap = describe(event);
    isSecond = Boolean(last) && followsLast(tap);
    if (isSecond) return drop(event);
    last = tap;
    try {
      sessionStorage.setItem(KEY, JSON.stringify(tap));
    } catch {
      // As above.
    }
  }, true);

  // A click by a key or a script has no count.
  addEventListener("click", (event) => isSecond && event.detail > 0 && drop(event), true);
}
