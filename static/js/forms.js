// Tracks which forms hold unsent text, and empties a form once the server has taken it.
(() => {
  const stateOf = (form) => new Map([...form.elements].map((field) => [field, [field.value, field.checked]]));
  // What is typed in it belongs to one turn: it must neither hold up a patch nor come back as a draft.
  const isFleeting = (form) => form.hasAttribute("data-fleeting");

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (form?.getAttribute("method") !== "post" || target.dataset.filter || isFleeting(form)) return;
    // A ticked box needs no guarding, and its list must be free to change.
    const ticked = target.type === "checkbox" || target.type === "radio";
    if (!ticked || form.hasAttribute("data-precious")) form.setAttribute("data-dirty", "");
    if (form.querySelector("[data-autosave]")) form.querySelector("[data-saved]").textContent = "Saving…";
  }, true);

  // A form that was changed on its way holds a new submission, and stays whole.
  // Hidden fields and a preview's <output> change with no one typing.
  const changedSince = (form, sent) => [...stateOf(form)]
    .some(([field, state]) => !["hidden", "output"].includes(field.type) && sent.has(field) && String(state) !== String(sent.get(field)));

  function clear(form) {
    const sticky = (form.dataset.sticky ?? "").split(" ");
    const kept = [...stateOf(form)].filter(([field]) => sticky.includes(field.name));
    form.reset();
    for (const [field, [value, checked]] of kept) Object.assign(field, { value, checked });
  }

  function taken(form, { unsent = false } = {}) {
    form.toggleAttribute("data-dirty", unsent && !isFleeting(form));
    document.dispatchEvent(new CustomEvent("taken", { detail: { form } }));
  }

  // The form that is waiting for "Go ahead".
  let confirming = null;
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const form = detail.verb === "post" && detail.elt.closest("form");
    if (form) detail.sent = form.closest("#asking-first") ? confirming : { form, state: stateOf(form) };
    // A link that carries a form's answers on to the form that replaces it leaves no draft behind.
    const carried = !form && detail.elt.closest("[hx-include]")?.getAttribute("hx-include");
    if (form && detail.elt.hasAttribute("data-carries")) taken(form);
    for (const each of carried ? document.querySelectorAll(`${carried} form`) : []) {
      if (detail.target.contains(each)) taken(each);
    }
  });
  // Before the reply is swapped in, which may change fields that nobody has touched.
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { requestConfig: { sent } } }) => {
    if (sent) sent.overtaken = changedSince(sent.form, sent.state);
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const { elt, sent } = requestConfig;
    if (xhr.status === 409) confirming = sent;
    if (!sent || xhr.status !== 200) return;
    const { form, overtaken } = sent;
    const to = xhr.getResponseHeader("HX-Redirect");
    if (to) {
      if (!to.startsWith(document.body.dataset.signIn)) taken(form);
      return;
    }
    // htmx drops a preview that is asked for while this one is under way.
    if (overtaken && elt.matches("[data-preview][hx-sync$=':abort']")) setTimeout(() => htmx.trigger(elt, "refresh"));
    if (!overtaken && !elt.hasAttribute("data-preview")) clear(form);
    // Advancing saves nothing until it is confirmed, which leaves the page.
    const previewed = elt.hasAttribute("data-preview") || form.hasAttribute("data-precious");
    if (!previewed || form.querySelector("[data-autosave]")) taken(form, { unsent: overtaken });
  });

  // A draft build's last choices may still be waiting to be saved when its page is left.
  addEventListener("pagehide", () => {
    const form = document.querySelector("form[data-dirty]:has([data-autosave])");
    if (!form) return;
    navigator.sendBeacon(form.getAttribute("action"), new FormData(form));
    if (document.getElementById("trouble").hidden && !form.querySelector("[aria-invalid=true]")) taken(form);
  });
})();
