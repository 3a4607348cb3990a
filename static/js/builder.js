// The builder's saving, and the way from one step to another without a request.
(() => {
  // A half-typed maximum would be saved, and cut the current HP down to it.
  on("input", "[data-autosave] [name^=max_]", (box, event) => event.stopPropagation());
  on("change", "[data-autosave] [name^=max_]", (box) => htmx.trigger(box.parentElement, "input"));

  // Back after Confirm would otherwise offer again what has been spent.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !document.querySelector("#builder[data-dirty]")) location.reload();
  });

  // The stylesheet shows the step that the address names.
  on("click", "[data-go]", (button, event) => {
    event.preventDefault();
    // A specialisation that was typed and not added would be missing from the review.
    for (const box of $$(".adder input")) {
      if (box.value.trim()) box.parentElement.querySelector("button").click();
    }
    location.hash = button.dataset.go;
  });
})();
