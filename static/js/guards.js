// Keeps a stray tap from doing harm, and a draft's last choices from being lost.
(() => {
  const MOMENT_MS = 450;
  const buttons = () => [...document.querySelectorAll("form[hx-post] button")];
  const stop = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };

  // A second tap is the same submission while the first is on its way, or has only just returned.
  let last = { at: -Infinity };
  document.addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp } = event;
    if (!form.hasAttribute("hx-post")) return;
    const recent = timeStamp - last.at < MOMENT_MS || form.classList.contains("htmx-request");
    if (last.form === form && last.submitter === submitter && recent) stop(event);
    else last = { form, submitter, at: timeStamp };
  }, true);
  document.addEventListener("input", () => { last = { at: -Infinity }; }, true);

  // When a patch slides one row's button under a finger aimed at another's, the tap is dropped.
  let before = [];
  let shifted = { at: -Infinity };
  document.addEventListener("htmx:beforeSwap", () => {
    if (performance.now() - shifted.at < MOMENT_MS) return;
    before = buttons().map((button) => [button.form, button.value, button.getBoundingClientRect()]);
  });
  document.addEventListener("patched", () => {
    if (performance.now() - shifted.at < MOMENT_MS) return;
    shifted = { at: performance.now(), scrollY };
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("form[hx-post] button:not([type=button])");
    const recent = event.timeStamp - shifted.at < MOMENT_MS && shifted.scrollY === scrollY;
    if (!button || !event.detail || !recent || button.closest("#builder")) return;
    const { clientX: x, clientY: y } = event;
    const under = ([, , box]) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    const aimedAt = before.filter(under);
    const meant = ([form, value]) => form === button.form && value === button.value;
    if (aimedAt.length && !aimedAt.some(meant)) stop(event);
  }, true);

  // A draft's last choices may still be waiting to be saved when its page is left.
  let unsaved = null;
  document.addEventListener("input", ({ target }) => {
    if (target.closest("[data-autosave]")) unsaved = target.form;
  }, true);
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (unsaved?.contains(detail.elt)) unsaved = null;
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful && detail.elt.matches("[data-autosave]")) unsaved = detail.elt.closest("form");
  });
  addEventListener("pagehide", () => {
    if (unsaved) navigator.sendBeacon(unsaved.getAttribute("action"), new FormData(unsaved));
  });
})();
