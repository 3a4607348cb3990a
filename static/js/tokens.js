// Gives each submission a token, by which the server tells a repeat from a new submission.
//
// A form keeps the tokens of what it has sent until one is answered. They are stored, so that a
// retry after a lost reply is a repeat even if the page was reloaded in between.
(() => {
  const KEPT_MS = 60 * 60 * 1000;
  // Neither randomUUID nor a digest exists over plain HTTP.
  const newToken = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const digest = (text) => [...text].reduce((sum, char) => (sum * 65599 + char.codePointAt(0)) % 68719476731, 0);
  const slotOf = (path, data) => `draft ${document.body.dataset.account} sent ${path} ${data.get("do")}`;

  function addToken(slot, data) {
    const sent = [...data].filter(([name]) => !/^(csrfmiddlewaretoken|token)$|password/.test(name));
    const content = digest(JSON.stringify(sent));
    const unanswered = (JSON.parse(localStorage.getItem(slot)) ?? []).filter(({ at }) => Date.now() - at < KEPT_MS);
    if (!unanswered.some((each) => each.content === content)) {
      unanswered.push({ content, token: newToken(), at: Date.now() });
    }
    data.set("token", unanswered.find((each) => each.content === content).token);
    localStorage.setItem(slot, JSON.stringify(unanswered));
  }

  // The page may catch up with what a lost reply would have said, and its form then means the next
  // turn or the next day. So the same button, with nothing done in between, sends the same again.
  let lost = null;
  document.addEventListener("input", () => { lost = null; }, true);
  document.addEventListener("click", ({ target }) => {
    const control = target.closest("a, button:not([popovertarget])");
    if (control && control !== lost?.button) lost = null;
  }, true);

  // Whatever has taken that button's place would send something new.
  document.addEventListener("patched", () => {
    if (lost?.button?.isConnected !== false) return;
    lost = null;
    document.dispatchEvent(new CustomEvent("refused", { detail: "That may have got through: the page has changed. Look before you tap again." }));
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post" || detail.elt.hasAttribute("data-preview")) return;
    const { elt, formData, triggeringEvent } = detail;
    detail.slot = slotOf(detail.path, formData);
    if (lost?.elt === elt && lost.slot === detail.slot && lost.button === triggeringEvent?.submitter) {
      for (const name of new Set(formData.keys())) formData.delete(name);
      for (const entry of lost.entries) formData.append(...entry);
    }
    addToken(detail.slot, formData);
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    const { elt, slot, formData, triggeringEvent } = requestConfig;
    if (!slot) return;
    const answered = xhr.status && xhr.status < 500;
    if (answered) localStorage.removeItem(slot);
    lost = answered ? null : { elt, slot, button: triggeringEvent?.submitter, entries: [...formData] };
  });

  // A plain form is answered by the next page. If that never came, Back returns to the form.
  document.addEventListener("formdata", ({ target: form, formData }) => {
    if (form.getAttribute("method") !== "post" || form.hasAttribute("hx-post")) return;
    sessionStorage.slot = slotOf(form.getAttribute("action") ?? location.pathname, formData);
    addToken(sessionStorage.slot, formData);
  }, true);
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") localStorage.removeItem(sessionStorage.slot);
})();
