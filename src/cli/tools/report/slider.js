for (const slider of document.querySelectorAll("figure input")) {
  const figure = slider.closest("figure");
  const steps = JSON.parse(slider.dataset.steps);
  const shapes = figure.querySelectorAll("[data-from]");
  slider.addEventListener("input", () => {
    const step = Number(slider.value);
    for (const shape of shapes) {
      const { from, to = Infinity } = shape.dataset;
      shape.classList.toggle("off", step < Number(from) || step >= Number(to));
    }
    figure.querySelector("output").textContent = steps[step];
  });
}
