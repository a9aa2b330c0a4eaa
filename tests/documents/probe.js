// Uses the page as a reader would, and tells the frame round it what there was to see.
document.querySelectorAll("details").forEach((details) => (details.open = true));
setTimeout(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const shown = (selector, within) => all(selector, within).filter((e) => !e.closest(".off"));

  const boxes = (svg) => shown("text", svg).map((text) => text.getBoundingClientRect());
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
  const collisions = all("svg")
    .map(boxes)
    .flatMap((labels) => labels.filter((a, k) => labels.slice(0, k).some((b) => meet(a, b))));
  const sizes = shown("svg text").map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a,
  );
  const hasCue = (box) => getComputedStyle(box.parentElement, "::before").content.includes("Scroll");
  const wide = all(".scroll").filter((box) => box.scrollWidth > box.clientWidth + 1);

  const slider = document.querySelector("figure input");
  const figure = slider.closest("figure");
  const [previous, next] = all("button", figure);
  const output = figure.querySelector("output");
  const press = (key) => figure.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const slide = (value) => Object.assign(slider, { value }).dispatchEvent(new Event("input"));
  const acts = [
    () => press("Home"),
    () => next.click(),
    () => press("ArrowRight"),
    () => previous.click(),
    () => press("ArrowLeft"),
    () => slide(5),
  ];
  const steps = acts.map((act) => {
    act();
    const [squares, marks] = ["g polygon", ".s-mark"].map((what) => shown(what, figure).length);
    return { told: output.textContent, by: output.className, squares, marks };
  });
  const seen = {
    steps,
    axes: figure.querySelector(".axes").textContent,
    width: document.documentElement.scrollWidth,
    cued: wide.filter(hasCue).length,
    uncued: wide.filter((box) => !hasCue(box)).length,
    smallest: Math.min(...sizes),
    collisions: collisions.length,
  };
  parent.postMessage(JSON.stringify(seen), "*");
}, 500);
