// Dragging a scene or a beat to another place. Its arrows do the same without it.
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
    const button = Object.assign(document.createElement("button"), { name: "before", value: next?.dataset.part ?? "", hidden: true });
    form.append(button);
    form.requestSubmit(button);
    button.remove();
  });
  document.addEventListener("dragend", () => {
    unmark();
    dragged = null;
  });
})();
