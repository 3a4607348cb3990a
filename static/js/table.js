// The finder's keys, and keeping the odds grid true. Every form works without them.
(() => {
  const finder = () => $("#finder [name=q]");

  function emptyFinder() {
    finder().value = "";
    htmx.trigger(finder(), "input");
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!finder() || $("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const stops = [finder(), ...document.querySelectorAll("#matches a")];
    const at = stops.indexOf(target);
    if (key === "/" && !target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
      finder().focus();
    } else if (at >= 0 && key === "ArrowDown") stops[at + 1]?.focus();
    else if (at > 0 && key === "ArrowUp") stops[at - 1].focus();
    else if (key === "Escape" && target.closest("#finder, #matches")) {
      emptyFinder();
      finder().focus();
    } else return;
    event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-tick]");
    for (const box of button?.form.querySelectorAll("[type=checkbox]") ?? []) box.checked = button.dataset.tick === "all";
  });

  document.addEventListener("taken", ({ detail: { form } }) => form.querySelector("#ask-options")?.removeAttribute("open"));

  document.addEventListener("patched", ({ detail }) => {
    const ids = detail.patched.map((part) => part.id);
    // A live update leaves the panel on its skill, so the odds are fetched apart.
    if ($("#matrix") && (ids.includes("party") || ids.includes("main"))) htmx.trigger("#matrix", "refresh");
    if (!ids.includes("asking") || detail.sent) return;
    // A skill has been picked.
    if (finder().value) emptyFinder();
    ($("#matrix [aria-current]") ?? $("#recent-skills [aria-current]")).focus();
  });
})();
