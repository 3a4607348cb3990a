// The fight's keys, and what a typed amount would leave. Every form works without them.
(() => {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    // An empty HP box keeps the focus after a change, and has no use for a letter.
    const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio], .hurt :placeholder-shown)");
    if (key === "Enter" && !event.shiftKey && target.id === "quick-add-text") target.form.requestSubmit();
    else if (key.toLowerCase() === "n" && !typing && byId("next-turn")) byId("next-turn").querySelector("button").click();
    else if (key === "Escape" && target.matches(".hurt input")) {
      target.value = "";
      asIfTyped(target);
    } else return;
    event.preventDefault();
  });

  function showWhatIsLeft(form) {
    const { hp, most } = form.closest("li").dataset;
    const typed = form.elements.amount.value.replace(/^\s*[-+−]|[, ]/g, "");
    for (const shown of form.querySelectorAll("[data-leaves]")) {
      const left = Math.min(Math.max(Number(hp) + Math.trunc(typed * shown.dataset.leaves), 0), most);
      shown.textContent = /^\d+$/.test(typed) ? `→ ${left}` : "";
    }
  }
  on("input", ".hurt", showWhatIsLeft);

  let acting = null;
  function dress() {
    document.querySelectorAll(".hurt[data-dirty]").forEach(showWhatIsLeft);
    const [list, row] = [byId("roster-scroll"), document.querySelector("#rows > [aria-current]")];
    if (!row || row.id === acting) return;
    acting = row.id;
    const face = document.querySelector(".order > [aria-current]");
    if (face) face.parentElement.scrollLeft = face.offsetLeft - 1.5 * face.offsetWidth;
    // Only the list moves, and so nothing does where the whole page scrolls.
    const [box, { top, bottom }] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
    if (top < box.top || bottom > box.bottom) list.scrollTop += top - box.top - row.offsetHeight;
  }
  document.addEventListener("patched", dress);
  dress();
})();
