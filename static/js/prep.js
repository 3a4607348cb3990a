// Drags a scene or a beat to another place, as its arrows do, and keeps the next beat in view.
(() => {
  let dragged = null;
  const unmark = () => document.querySelector("[data-drop]")?.removeAttribute("data-drop");

  on("dragstart", "[data-part]", (row, { dataTransfer }) => {
    dragged = row;
    dataTransfer.setData("text/plain", row.dataset.part);
  });
  on("dragover", "[data-part]", (row, event) => {
    unmark();
    if (row === dragged || row.parentElement !== dragged?.parentElement) return;
    event.preventDefault();
    const { top, height } = row.getBoundingClientRect();
    row.dataset.drop = event.clientY < top + height / 2 ? "before" : "after";
  });
  on("drop", "[data-drop]", (row, event) => {
    event.preventDefault();
    const next = row.dataset.drop === "before" ? row : row.nextElementSibling;
    if (next === dragged) return;
    const form = dragged.querySelector(".moving");
    const before = Object.assign(document.createElement("input"), { type: "hidden", name: "before", value: next?.dataset.part ?? "" });
    form.append(before);
    form.requestSubmit();
    before.remove();
  });
  document.addEventListener("dragend", () => {
    unmark();
    dragged = null;
  });

  // Only when it changes, and only inside the panel, so that no reader loses their place.
  let shown = "";
  function showNext() {
    const next = document.querySelector("#scene-beats [aria-current]");
    if (!next || next.id === shown) return;
    shown = next.id;
    next.closest(".scroll").scrollTop = next.previousElementSibling?.offsetTop ?? 0;
  }
  document.addEventListener("patched", showNext);
  showNext();
})();
