// The Numbers page: resetting and previewing without leaving it, and finding a rule.
(() => {
  const preview = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#numbers-form :is([name=reset], [name=preview])");
    if (!button) return;
    event.preventDefault();
    if (button.name === "preview") return preview(button.form);
    const box = button.form.elements[button.value];
    box.value = button.dataset.book;
    box.focus();
    preview(box);
  });

  document.getElementById("find-number").addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().split(/\s+/);
    for (const line of document.querySelectorAll("#numbers-form [data-name]")) {
      const name = line.dataset.name.toLowerCase();
      line.toggleAttribute("data-filtered", !words.every((word) => name.includes(word)));
    }
  });
})();
