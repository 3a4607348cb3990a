// The drawer, the confirmation and the banner.
//
// A dialog is open exactly while its slot has content, so any reply can open or close one.
(() => {
  const dialogs = ["drawer", "confirmation"].map(byId);
  const [drawer, confirmation] = dialogs;
  const [messages, banner, trouble] = ["messages", "banner", "trouble"].map(byId);
  const isPlain = (click) => !(click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey);
  const slotOf = (dialog) => dialog.querySelector(":scope > :not(#messages)");

  // A drawer's own page shows it in place, and there replies must patch that copy.
  if (!byId("drawer-content")) drawer.append(Object.assign(document.createElement("section"), { id: "drawer-content" }));

  // Everything outside an open dialog is inert, and messages must still be read and dismissed.
  function moveMessages() {
    const parent = dialogs.findLast((dialog) => dialog.open) ?? document.body;
    if (messages.parentElement === parent) return;
    // Moving a faded toast would show it again.
    for (const toast of messages.querySelectorAll("#toasts > *")) {
      if (getComputedStyle(toast).visibility === "hidden") toast.remove();
    }
    parent.append(messages);
  }

  // An open dialog has a history entry, so that Back closes it. The entry goes when it closes.
  let [returning, leaving] = [false, false];
  function matchHistory() {
    const open = dialogs.some((dialog) => dialog.open);
    if (returning || leaving || open === (history.state === "dialog")) return;
    returning = !open;
    if (open) history.pushState("dialog", "");
    else history.back();
  }
  addEventListener("popstate", ({ state }) => {
    if (!returning && state !== "dialog") dialogs.forEach((dialog) => dialog.close());
    returning = leaving = false;
    matchHistory();
  });
  addEventListener("pageshow", () => {
    leaving = false;
    if (history.state !== "dialog") dialogs.forEach((dialog) => dialog.close());
    matchHistory();
  });
  // The next page takes over the entry. Going back now would cancel the way there.
  function leave(event, url) {
    if (!url || history.state !== "dialog") return;
    event.preventDefault();
    leaving = true;
    location.replace(url);
  }
  document.addEventListener("htmx:beforeOnLoad", (event) => leave(event, event.detail.xhr.getResponseHeader("HX-Redirect")));
  addEventListener("click", (event) => {
    if (isPlain(event)) leave(event, event.target.closest("dialog a:not([download], [target])")?.href);
  });

  // A reply takes long enough for focus to move, and Safari does not focus a tapped link at all.
  let tapped = null;
  document.addEventListener("click", ({ target }) => { tapped = target.closest("a, button") ?? tapped; }, true);

  for (const dialog of dialogs) {
    let opener = null;
    new MutationObserver(() => {
      const filled = Boolean(slotOf(dialog)?.firstElementChild);
      if (filled && !dialog.open) {
        opener = tapped;
        dialog.showModal();
        moveMessages();
        matchHistory();
      } else if (!filled && dialog.open) dialog.close();
      // Also when a reply has removed the button that was pressed.
      if (filled && !document.activeElement.closest("dialog")) dialog.querySelector("[tabindex='-1']")?.focus();
    }).observe(dialog, { childList: true, subtree: true });

    dialog.addEventListener("close", () => {
      slotOf(dialog).replaceChildren();
      moveMessages();
      matchHistory();
      (opener?.isConnected ? opener : byId(opener?.id))?.focus({ preventScroll: true });
    });
    // Not `click`, which a selection dragged out of a field also ends in.
    let pressed = null;
    dialog.addEventListener("pointerdown", ({ target }) => { pressed = target; });
    dialog.addEventListener("click", (event) => {
      const outside = event.target === dialog && pressed === dialog;
      if (!outside && !event.target.closest("[data-close]")) return;
      event.preventDefault();
      dialog.close();
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-drawer]");
    if (!link || !slotOf(drawer) || !isPlain(event)) return;
    event.preventDefault();
    // The banner reports a failure.
    htmx.ajax("get", link.href, { source: link, target: slotOf(drawer) }).catch(() => {});
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
    if (confirmation.contains(requestConfig.elt) && xhr.status !== 409) confirmation.close();
  });

  // Dismissed, it stays away until the trouble changes or another form is sent.
  let dismissed = "";
  function showBanner() {
    if (trouble.hidden) dismissed = "";
    banner.hidden = trouble.hidden || trouble.textContent === dismissed;
  }
  new MutationObserver(showBanner).observe(trouble, { attributes: true, childList: true });
  document.addEventListener("submit", () => { dismissed = ""; }, true);
  banner.querySelector("button").addEventListener("click", () => {
    dismissed = trouble.textContent;
    showBanner();
  });
})();
