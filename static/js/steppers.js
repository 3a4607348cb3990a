// The − and + beside a number.
(() => {
  const numberIn = (box) => parseInt(box.value, 10) || 0;

  on("click", "[data-step]", (button) => {
    const box = button.parentElement.querySelector("input");
    const { lowest = 0, highest = Infinity, first = 0, stride = 1 } = box.dataset;
    const [now, step] = [numberIn(box), Number(button.dataset.step)];
    let next = now + step * stride;
    if (next < first) next = step > 0 ? first : now > first ? first : 0;
    box.value = Math.min(Math.max(next, lowest), highest) || "";
    asIfTyped(box);
  });

  function markFloors() {
    for (const button of document.querySelectorAll("[data-step='-1']")) {
      const box = button.parentElement.querySelector("input");
      button.disabled = numberIn(box) <= Number(box.dataset.lowest ?? 0);
    }
  }
  for (const type of ["input", "patched", "taken"]) document.addEventListener(type, markFloors);
  addEventListener("load", markFloors);
})();
