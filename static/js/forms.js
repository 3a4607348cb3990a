// Tracks which forms hold unsent text, and empties a form once the server has taken it.
(() => {
  const stateOf = (form) => new Map([...form.elements].map((field) => [field, [field.value, field.checked]]));

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (form?.getAttribute("method") !== "post" || target.dataset.filter) return;
    // A ticked box needs no guarding, and its list must be free to change.
    const ticked = target.type === "checkbox" || target.type === "radio";
    if (!ticked || form.hasAttribute("data-precious")) form.setAttribute("data-dirty", "");
    if (form.querySelector("[data-autosave]")) form.querySelector("[data-saved]").textContent = "Saving…";
  }, true);

  // A listed difficulty and a typed one answer the same question, so the later replaces the other.
  document.addEventListener("input", ({ target: { form, name, value } }) => {
    if (name === "task" && form.elements.difficulty) form.elements.difficulty.value = "";
    if (name !== "difficulty" || !value) return;
    for (const choice of form.querySelectorAll("input[name=task], select[name=task]")) {
      if (choice.options) choice.value = "";
      else choice.checked = false;
    }
  }, true);

  // Whatever was changed while the form was on its way has not been sent, and stays.
  function clear(form, sent) {
    const sticky = (form.dataset.sticky ?? "").split(" ");
    const now = [...stateOf(form)].filter(([field]) => field.type !== "hidden" && sent.has(field));
    const unsent = now.filter(([field, state]) => String(state) !== String(sent.get(field)));
    const kept = [...unsent, ...now.filter(([field]) => sticky.includes(field.name))];
    form.reset();
    form.toggleAttribute("data-dirty", unsent.length > 0);
    for (const [field, [value, checked]] of kept) Object.assign(field, { value, checked });
  }

  // The form that is waiting for "Go ahead".
  let confirming = null;
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const form = detail.verb === "post" && detail.elt.closest("form");
    if (form) detail.sent = form.closest("#asking-first") ? confirming : { form, state: stateOf(form) };
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const { elt, sent } = requestConfig;
    if (xhr.status === 409) confirming = sent;
    if (!sent || xhr.status !== 200) return;
    const to = xhr.getResponseHeader("HX-Redirect");
    if (to?.startsWith(document.body.dataset.signIn)) return;
    if (!to && !elt.hasAttribute("data-preview")) clear(sent.form, sent.state);
    // Advancing saves nothing until it is confirmed, which leaves the page.
    const previewed = elt.hasAttribute("data-preview") || sent.form.hasAttribute("data-precious");
    if (!to && previewed && !sent.form.querySelector("[data-autosave]")) return;
    document.dispatchEvent(new CustomEvent("taken", { detail: { form: sent.form, leaving: Boolean(to) } }));
  });
})();
