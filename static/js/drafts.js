// Keeps what is typed in a form in this browser until the form is sent, or its user signs out.
(() => {
  const PREFIX = "draft ";
  const own = `${PREFIX}${document.body.dataset.account} `;
  const defaultOf = (field) => field.options
    ? (field.querySelector("[selected]") ?? field.options[0])?.value
    : isTick(field) ? field.defaultChecked : field.defaultValue;
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const valueOf = (field) => isTick(field) ? field.checked : field.value;
  const nameOf = (field) => isTick(field) ? `${field.name}=${field.value}` : field.name;
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name && !field.readOnly &&
    field.matches("textarea, select, input:not([type=hidden], [type=password], [type=file], [type=url])"));
  const keyOf = (form) => [
    own + (form.getAttribute("action") ?? location.pathname + location.search),
    form.closest("[id]")?.getAttribute("id"),
    form.elements.do?.value,
  ].join(" ");

  // The fields that differ from what the page came with, and what their writer was looking at.
  function save(form) {
    const key = keyOf(form);
    const earlier = JSON.parse(localStorage.getItem(key)) ?? { fields: {}, seen: form.elements.seen?.value };
    const fields = {};
    for (const field of fieldsOf(form)) {
      const before = earlier.fields[nameOf(field)]?.before ?? defaultOf(field);
      if (valueOf(field) !== before) fields[nameOf(field)] = { before, value: valueOf(field) };
    }
    if (Object.keys(fields).length) localStorage.setItem(key, JSON.stringify({ ...earlier, fields }));
    else localStorage.removeItem(key);
  }

  function restore(form) {
    const draft = JSON.parse(localStorage.getItem(keyOf(form)));
    let restored = null;
    for (const field of draft ? fieldsOf(form) : []) {
      const kept = draft.fields[nameOf(field)];
      if (!kept || kept.value === valueOf(field)) continue;
      // What has been saved since wins, apart from a long text, whose clash the server reports.
      if (kept.before !== defaultOf(field)) {
        if (field.type !== "textarea") continue;
        if (form.elements.seen && draft.seen) form.elements.seen.value = draft.seen;
      }
      field[isTick(field) ? "checked" : "value"] = kept.value;
      for (let fold = field; (fold = fold.parentElement.closest("details"));) fold.open = true;
      restored = field;
    }
    if (!restored) return;
    form.setAttribute("data-dirty", "");
    restored.closest("[data-preview]")?.dispatchEvent(new Event("input"));
  }

  const visited = new WeakSet();
  function restoreAll() {
    for (const form of document.querySelectorAll("form[method=post]")) {
      if (!visited.has(form)) restore(form);
      visited.add(form);
    }
  }

  const signedOut = document.querySelector("[data-signed-out]");
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    if (signedOut || (document.body.dataset.account && !key.startsWith(own))) localStorage.removeItem(key);
  }
  if (!document.body.dataset.account) return;

  // A plain form has been taken if the page that follows it came by a redirect.
  if (performance.getEntriesByType("navigation")[0]?.redirectCount) localStorage.removeItem(sessionStorage.sent);
  sessionStorage.removeItem("sent");
  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (!defaultPrevented) sessionStorage.sent = keyOf(target);
  });

  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target: { form } }) => form?.hasAttribute("data-dirty") && save(form), true);
  }
  document.addEventListener("taken", ({ detail: { form, leaving } }) => {
    localStorage.removeItem(keyOf(form));
    if (!leaving && form.hasAttribute("data-dirty")) save(form);
  });
  document.addEventListener("patched", restoreAll);
  addEventListener("load", restoreAll);
})();
