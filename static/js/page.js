// The small comforts of a page. Every form works without them.
(() => {
  const $ = (selector, root = document) => root.querySelector(selector);
  const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
  const on = (type, selector, handler) => document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  }, true);

  const clock = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
  const today = new Intl.DateTimeFormat([], { timeStyle: "short" });
  function localTimes() {
    for (const time of $$("time:not([title])")) {
      const moment = new Date(time.dateTime);
      const recent = moment.toDateString() === new Date().toDateString();
      time.title = clock.format(moment);
      time.textContent = (recent ? today : clock).format(moment);
    }
  }

  function filter(box) {
    const list = $(box.dataset.filter);
    // The same as `unaccented` in rules/engine/names.py.
    const typedAs = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", ς: "σ", "’": "'", "−": "-" };
    const unaccented = (text) =>
      [...text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase()]
        .map((letter) => typedAs[letter] ?? letter)
        .join("");
    const words = unaccented(box.value).split(/\s+/);
    for (const row of $$("[data-name]", list)) {
      const name = unaccented(row.dataset.name);
      row.toggleAttribute("data-filtered", !words.every((word) => name.includes(word)));
    }
    $("[data-nothing]", list).hidden = Boolean($("[data-name]:not([data-filtered])", list));
  }

  function settingsOfSystem() {
    const system = $("[name=system]:checked")?.value;
    for (const setting of $$("[data-systems]")) {
      setting.hidden = !setting.dataset.systems.split(" ").includes(system);
    }
  }

  // A skill's panel keeps its choices while it is shut, and updates its odds when it opens again.
  function refreshPanel(fold) {
    const loaded = fold.open && $(":scope > .opened [data-preview]", fold);
    if (loaded) htmx.trigger(loaded, "refresh");
  }

  function dress() {
    localTimes();
    settingsOfSystem();
    $$("[data-filter]").forEach(filter);
  }

  on("toggle", "details", refreshPanel);
  on("change", "[name=system]", settingsOfSystem);
  on("input", "[data-filter]", (box, event) => {
    // A search is no answer, so the form around it must not save or preview.
    event.stopPropagation();
    filter(box);
  });

  on("click", "[data-tick]", (button) => {
    for (const box of $$("[type=checkbox]", button.form)) box.checked = button.dataset.tick === "all";
  });

  on("click", "[data-opens]", (link, event) => {
    const fold = document.getElementById(link.dataset.opens)?.querySelector("details");
    if (!fold) return;
    event.preventDefault();
    const panel = fold.lastElementChild;
    // So that opening the fold does not also fetch its plain check.
    ["hx-get", "hx-trigger"].forEach((name) => panel.removeAttribute(name));
    htmx.process(panel);
    htmx.ajax("get", link.href, { source: panel, target: panel });
    fold.open = true;
    $("summary", fold).focus();
    fold.scrollIntoView();
  });

  function toast(text, kind) {
    $("#toasts").replaceChildren(Object.assign(document.createElement("p"), { className: `notice ${kind}`, textContent: text }));
  }

  // The clipboard API does not exist over plain HTTP, which is how a table's own network serves.
  function copy(box) {
    box.select();
    return document.execCommand("copy");
  }

  const DIALECTS = { bbcode: "BBCode", markdown: "Markdown" };
  on("click", "[data-copy]", (button) => {
    const dialect = button.dataset.copy.replace("#as-", "");
    if (dialect in DIALECTS) localStorage.dialect = dialect;
    const label = [...button.childNodes];
    button.textContent = copy($(button.dataset.copy)) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => button.replaceChildren(...label), 1500);
  });

  on("click", "[data-copies]", (button) => {
    const dialect = localStorage.dialect ?? "bbcode";
    const value = button.dataset[dialect];
    // Beside the button, since everything outside an open drawer is inert.
    const box = Object.assign(document.createElement("textarea"), { className: "sr", readOnly: true, value });
    button.after(box);
    if (copy(box)) toast(`Copied as ${DIALECTS[dialect]}.`, "success");
    else toast("This browser would not copy. The roll’s own page has the text.", "error");
    box.remove();
    button.focus();
  });

  on("click", "#toasts p", (toast) => toast.remove());

  document.addEventListener("patched", ({ detail }) => {
    dress();
    // A panel fetched afresh shows the odds of its defaults, but the user's choices are still in it.
    for (const panel of detail.sent ? [] : detail.patched.filter((part) => part.matches(".opened"))) {
      const changed = $("[data-dirty], [type=radio]:checked:not([checked])", panel);
      if (changed) htmx.trigger($("[data-preview]", panel), "refresh");
    }
    for (const result of detail.patched.filter((element) => element.hasAttribute("data-announce"))) {
      const spoken = $$(".verdict, .belief, .effects, .notice", result).map((part) => part.innerText);
      $("#announcer").textContent = spoken.join(" ");
      result.scrollIntoView({ block: "nearest" });
    }
  });

  dress();
})();
