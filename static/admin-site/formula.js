// Shows what a formula comes to as it is typed, and types a name that is tapped.
(() => {
  const PAUSE_MS = 250;
  const latest = new WeakMap();
  let who = "";
  let timer;

  function addressOf(box) {
    const url = new URL(box.dataset.url, location);
    const typed = [...document.querySelectorAll("[data-formula-name]")].map((input) => input.value);
    const given = [...box.querySelectorAll("[data-further]")].map((button) => button.textContent);
    for (const name of new Set([...given, ...typed].filter(Boolean))) url.searchParams.append("name", name);
    url.searchParams.set("formula", box.querySelector("input").value);
    url.searchParams.set("who", who);
    return url;
  }

  // With no answer it shows nothing, since the last one was for another formula.
  async function fetched(url) {
    if (!url.searchParams.get("formula").trim()) return "";
    const reply = await fetch(url, { redirect: "error" }).catch(() => null);
    return reply?.ok ? reply.text() : "";
  }

  async function show(box) {
    const url = addressOf(box);
    latest.set(box, url);
    const html = await fetched(url);
    if (latest.get(box) !== url) return;
    const trial = box.querySelector(".trial");
    const choosing = trial.contains(document.activeElement);
    trial.innerHTML = html;
    if (choosing) trial.querySelector("select")?.focus();
  }

  document.addEventListener("input", ({ target }) => {
    const box = target.closest(".formula");
    if (!box) return;
    if (target.matches("select")) {
      who = target.value;
      [...document.querySelectorAll(".formula")].filter((each) => latest.has(each)).forEach(show);
      return;
    }
    box.parentElement.querySelector(":scope > .errorlist")?.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE_MS, box);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches(".formula > input")) show(target.parentElement);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".formula .chips > button")) return;
    const input = target.closest(".formula").querySelector("input");
    input.setRangeText(target.textContent, input.selectionStart, input.selectionEnd, "end");
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A page may have many, most of them folded away. A refused one already shows its error.
  const watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      if (!target.querySelector("[aria-invalid]")) show(target);
    }
  });
  document.querySelectorAll(".formula").forEach((box) => watcher.observe(box));
})();
