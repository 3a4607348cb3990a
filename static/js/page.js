// The small comforts of a page. Every form works without them.

// The scripts that come after this one use these too.
const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const asIfTyped = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

// Handles an event for whichever element matches at the time.
function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  }, true);
}

(() => {
  const DAY_MS = 24 * 60 * 60 * 1000;
  const hour = { hour: "numeric", minute: "2-digit" };
  const [inFull, today, thisWeek, thisYear, longAgo] = [
    { dateStyle: "medium", timeStyle: "short" },
    hour,
    { weekday: "short", ...hour },
    { day: "numeric", month: "short", ...hour },
    { dateStyle: "medium" },
  ].map((style) => new Intl.DateTimeFormat([], style));

  function shortestFor(moment) {
    const now = new Date();
    if (moment.toDateString() === now.toDateString()) return today;
    if (moment < now && now - moment < 6 * DAY_MS) return thisWeek;
    return moment.getFullYear() === now.getFullYear() ? thisYear : longAgo;
  }

  function localTimes() {
    for (const time of $$("time:not([title])")) {
      const moment = new Date(time.dateTime);
      time.title = inFull.format(moment);
      time.textContent = shortestFor(moment).format(moment);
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

  function dress() {
    localTimes();
    showSums();
    settingsOfSystem();
    $$("[data-filter]").forEach(filter);
  }

  on("change", "[name=system]", settingsOfSystem);
  on("change", "[data-adds-line]", (list) => {
    const box = byId(list.dataset.addsLine);
    box.value = [box.value.trim(), list.value].filter(Boolean).join("\n");
    box.scrollTop = box.scrollHeight;
    list.value = "";
    asIfTyped(box);
  });
  on("input", "[data-filter]", (box, event) => {
    // A search is no answer, so the form around it must not save or preview.
    event.stopPropagation();
    filter(box);
    if (box.value) $$("details[data-group]", $(box.dataset.filter)).forEach((fold) => { fold.open = true; });
  });

  // A listed difficulty and a typed one answer the same question, so the later replaces the other.
  const clearTyped = ({ form }) => {
    if (form.elements.difficulty) form.elements.difficulty.value = "";
  };
  on("click", "button[name=task]", clearTyped);
  on("input", "[name=task]", clearTyped);
  on("input", "[name=difficulty]", ({ form, value }) => {
    for (const choice of value ? $$("input[name=task], select[name=task]", form) : []) {
      if (choice.options) choice.value = "";
      else choice.checked = false;
    }
  });

  on("click", "[data-key]", ({ form, dataset: { key } }) => {
    const box = form.elements.amount;
    // An amount that was left from before opens selected, and is typed over.
    const kept = box.selectionStart < box.selectionEnd ? "" : box.value;
    box.value = key ? kept + key : kept.slice(0, -1);
    box.setSelectionRange(box.value.length, box.value.length);
    asIfTyped(box);
  });
  function showSums() {
    const form = $("#adjust");
    if (!form) return;
    const { now, most } = $("[name=what]:checked", form)?.dataset ?? {};
    const amount = Number(form.elements.amount.value);
    for (const shown of $$("[data-after]", form)) {
      const sum = Number(now) + amount * shown.parentElement.value;
      const after = most === undefined ? sum : Math.min(Math.max(sum, 0), most);
      shown.textContent = amount > 0 && after >= 0 && Number.isInteger(after) ? `→ ${after}` : "";
    }
    // The keypad is there in place of a phone's own keyboard, which would cover the buttons.
    if ($(".keypad", form)) form.elements.amount.inputMode = "none";
  }
  on("input", "#adjust", showSums);

  document.addEventListener("taken", ({ detail: { form } }) => {
    // A reply may have taken the form out of the drawer that it closes.
    const dialog = form.isConnected ? form.closest("dialog") : byId("drawer");
    if (form.matches("[data-closes]:not([data-dirty])")) dialog?.close();
  });

  // A reply that removes the button that was pressed leaves focus on what was around it.
  let around = [];
  on("submit", "main form[hx-post]", (form) => {
    around = ["article", "li", "section", "main"].map((part) => form.closest(part));
  });
  function keepFocus() {
    const nearest = around.find((part) => part?.isConnected);
    around = [];
    if (!nearest || document.activeElement !== document.body) return;
    // Never a button, which a second press of the key would send.
    const stop = $$("summary, a", nearest).find((each) => each.checkVisibility()) ?? Object.assign(nearest, { tabIndex: -1 });
    stop.focus({ preventScroll: true });
  }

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

  // A file that is too large is refused before the wait of sending it.
  on("change", "[data-megabytes]", (box) => {
    const { megabytes } = box.dataset;
    box.setCustomValidity(box.files[0]?.size > megabytes * 2 ** 20 ? `That file is over ${megabytes} MB.` : "");
    box.reportValidity();
  });

  on("click", "#toasts p", (toast) => toast.remove());

  let announced = "";
  function announce(result) {
    const parts = $$(".verdict > :is(strong, p), .effects, .notice", result);
    const spoken = parts.map((part) => part.textContent.replace(/\s+/g, " ").trim()).join(" ");
    const news = $(".result", result).id + spoken;
    if (news !== announced) $("#announcer").textContent = spoken;
    announced = news;
  }

  // On a drawer's own page, a refusal can be far below what was tapped.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.xhr.status === 422) setTimeout(() => $("#main #obstacles [role=alert]")?.scrollIntoView({ block: "center" }));
  });

  document.addEventListener("patched", ({ detail }) => {
    dress();
    if (detail.sent) keepFocus();
    if (!detail.patched.some((part) => part.id === "drawer-content")) return;
    // The drawer opens once this reply has been dealt with.
    setTimeout(() => {
      $$("[data-announce]").forEach(announce);
      $("#drawer-content .tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
      $("#drawer-content [aria-invalid=true]")?.scrollIntoView({ block: "nearest" });
      const box = !detail.sent && $("#drawer-content [data-type-here] [type=text]");
      if (!box) return;
      box.focus();
      box.select();
    });
  });

  if (matchMedia("(min-width: 64rem)").matches) $$("[data-open-wide]").forEach((fold) => { fold.open = true; });
  dress();
  $("#main .tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
})();
