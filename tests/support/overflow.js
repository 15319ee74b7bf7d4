// Reports whatever scrolls sideways or lies outside the screen's width, at each tap and whenever it is asked.
{
  const CONTROLS = "a[href], button, input, select, textarea, summary, label, [tabindex]";
  // The sheet of a very large table is made to be swiped along.
  const SWIPED = ".columns-many .sheet-scroll";

  const name = (one) => `<${one.localName} id="${one.id}" class="${one.getAttribute("class") ?? ""}"> ${one.textContent.trim().slice(0, 30)}`;
  const isShown = (one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest(SWIPED);

  window.reportOverflow = () => {
    // A phone zooms out to fit a wide page, so innerWidth would grow with it.
    const { clientWidth: width, scrollWidth } = document.documentElement;
    const report = (what) => console.error(`Overflow at ${location.pathname}, ${width} px wide: ${what}`);
    if (scrollWidth > width) report(`the page takes ${scrollWidth} px`);
    const scrolls = (one) => one.scrollWidth > one.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(one).overflowX);
    const scroller = [...document.querySelectorAll("body, body *")].find((one) => scrolls(one) && isShown(one));
    if (scroller) report(`${name(scroller)} scrolls sideways`);
    const outside = [...document.querySelectorAll(CONTROLS)].find((one) => {
      const { left, right } = one.getBoundingClientRect();
      return (left < -1 || right > width + 1) && isShown(one);
    });
    if (outside) report(`${name(outside)} is off the screen`);
  };
  addEventListener("pointerdown", window.reportOverflow, true);
}
