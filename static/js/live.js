// Keeps a page up to date by asking, each second while things are happening, whether it changed.
(() => {
  const [BUSY_MS, QUIET_MS, QUIET_AFTER_MS] = [1000, 4000, 10 * 60 * 1000];
  const trouble = document.getElementById("trouble");
  const poller = () => document.getElementById("live");
  let lastActive = Date.now();
  let lastAsked = Date.now();

  function tick() {
    lastAsked = Date.now();
    if (poller() && !document.hidden) htmx.trigger(poller(), "tick");
  }

  setInterval(() => {
    const quiet = Date.now() - lastActive > QUIET_AFTER_MS;
    if (!quiet || Date.now() - lastAsked >= QUIET_MS) tick();
  }, BUSY_MS);
  for (const type of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(type, () => { lastActive = Date.now(); });
  }
  document.addEventListener("visibilitychange", tick);
  addEventListener("pageshow", ({ persisted }) => persisted && tick());

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (poller()) detail.headers["X-Live"] = poller().dataset.token;
  });

  function complaint(status, polling) {
    if (status === 404 && polling) return "This page is no longer open to you.";
    if (status === 403) return "That was refused. Reload the page and try again.";
    if (status === 404) return "That is no longer here. Reload the page.";
    if (status === 503 && !polling) return "The server is busy, or cannot save just now. Nothing was changed.";
    if (status === 413) return "That is too long to send. Nothing was changed.";
    if (polling) return "Connection lost. This page will catch up when it is back.";
    return "That did not get through. Try again: it cannot happen twice.";
  }

  // It stays until the next thing is sent, so that the earlier change's reply does not hide it.
  document.addEventListener("refused", ({ detail }) => {
    Object.assign(trouble, { textContent: detail, hidden: false });
    trouble.dataset.polling = "refused";
  });
  document.addEventListener("htmx:beforeSend", ({ detail: { elt, requestConfig } }) => {
    if (requestConfig.verb === "post" && !elt.hasAttribute("data-preview")) delete trouble.dataset.polling;
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const { elt, verb } = detail.requestConfig;
    const { status } = detail.xhr;
    const polling = elt.id === "live";
    const failed = !status || (status >= 400 && status !== 409 && status !== 422);
    // A preview or a search is dropped, with no status, whenever a newer one starts.
    if (!status && elt.matches("[data-preview]:not([data-autosave]), [type=search]")) return;
    if (failed && elt.hasAttribute("data-follows")) return;
    if (failed) {
      trouble.textContent = complaint(status, polling);
      trouble.dataset.polling = polling;
    }
    if (polling && status === 404) elt.remove();
    const mended = polling ? trouble.dataset.polling === "true" : trouble.dataset.polling !== "refused";
    if (failed || mended) trouble.hidden = !failed;
    if (verb === "post" && !failed && !elt.hasAttribute("data-preview")) tick();
  });

  document.addEventListener("patched", ({ detail }) => {
    if (!detail.patched.some((element) => element.id === "main" || element.id === "live") || !poller()) return;
    const sent = detail.patched.map((element) => element.id);
    if (sent.some((id) => id !== "live")) lastActive = Date.now();
    // An open skill follows a new request, and a result follows the GM's reveal.
    for (const part of document.querySelectorAll("#drawer :is([data-preview], [data-follows])")) {
      htmx.trigger(part, "refresh");
    }
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { elt } = detail.requestConfig;
    // A poll could remove a form that is waiting for its own reply. It is asked again after that.
    if (elt.id === "live" && document.querySelector("form.htmx-request")) detail.shouldSwap = false;
    if (elt.isConnected) return;
    // A late refresh must not reopen a drawer that has been closed, or replace what it shows now.
    if (elt.matches("[data-preview], [data-follows]")) detail.shouldSwap = false;
    // htmx looks for the swap style among the sender's ancestors, and this one has none left.
    elt.setAttribute("hx-ext", "morph");
  });
})();
