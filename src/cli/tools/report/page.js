// A game goes from step to step by its slider, its buttons and the keys.
const games = new Map();
for (const slider of document.querySelectorAll("figure input")) {
  const figure = slider.closest("figure");
  const steps = JSON.parse(slider.dataset.steps);
  const shapes = figure.querySelectorAll("[data-from]");
  const [previous, next] = figure.querySelectorAll("button");
  const go = (change) => {
    const step = Math.max(0, Math.min(steps.length - 1, Number(slider.value) + change));
    slider.value = step;
    for (const shape of shapes) {
      const { from, to = Infinity } = shape.dataset;
      shape.classList.toggle("off", step < Number(from) || step >= Number(to));
    }
    const output = figure.querySelector("output");
    [output.textContent, output.className] = steps[step];
    // A button that is `disabled` would lose the focus, and the keys with it.
    previous.ariaDisabled = step == 0;
    next.ariaDisabled = step == steps.length - 1;
  };
  slider.addEventListener("input", () => go(0));
  previous.addEventListener("click", () => go(-1));
  next.addEventListener("click", () => go(1));
  games.set(figure, go);
}

// The keys go to the game that has the focus. Without one, the arrows go to the game in view.
document.addEventListener("keydown", (event) => {
  const change = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!change || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const isInView = (figure) => {
    const { top, bottom } = figure.getBoundingClientRect();
    return top + bottom > 0 && top + bottom < 2 * innerHeight;
  };
  const isFree = event.target == document.body && Number.isFinite(change);
  const go = games.get(isFree ? [...games.keys()].find(isInView) : event.target.closest("figure"));
  if (go) {
    event.preventDefault();
    go(change);
  }
});

// Whatever is wider than the screen says so.
const cues = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.parentElement.classList.toggle("wide", target.scrollWidth > target.clientWidth + 1);
  }
});
document.querySelectorAll(".scroll").forEach((box) => cues.observe(box));

// Paper has no way to unfold.
let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("details:not([open])");
  folded.forEach((details) => (details.open = true));
});
addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
