// The builder's steppers, and the way from one step to another without a request.
(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const numberIn = (box) => parseInt(box.value, 10) || 0;

  // A half-typed maximum would be saved, and cut the current HP down to it.
  on("input", "[data-autosave] [name^=max_]", (box, event) => event.stopPropagation());
  on("change", "[data-autosave] [name^=max_]", (box) => htmx.trigger(box.parentElement, "input"));

  on("click", "[data-step]", (button) => {
    const box = button.parentElement.querySelector("input");
    const { lowest = 0, first = 0, stride = 1 } = box.dataset;
    const [now, step] = [numberIn(box), Number(button.dataset.step)];
    let next = now + step * stride;
    if (next < first) next = step > 0 ? first : now > first ? first : 0;
    box.value = Math.max(next, lowest) || "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  function markFloors() {
    for (const button of all("[data-step='-1']")) {
      const box = button.parentElement.querySelector("input");
      button.disabled = numberIn(box) <= Number(box.dataset.lowest ?? 0);
    }
  }
  for (const type of ["input", "patched"]) document.addEventListener(type, markFloors);
  addEventListener("load", markFloors);

  // Back after Confirm would otherwise offer again what has been spent.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !document.querySelector("#builder[data-dirty]")) location.reload();
  });

  // The stylesheet shows the step that the address names.
  on("click", "[data-go]", (button, event) => {
    event.preventDefault();
    // A specialisation that was typed and not added would be missing from the review.
    for (const box of all(".adder input")) {
      if (box.value.trim()) box.parentElement.querySelector("button").click();
    }
    location.hash = button.dataset.go;
  });
})();
