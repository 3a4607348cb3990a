// Keeps a stray tap from doing harm.
(() => {
  const MOMENT_MS = 450;
  const SLIP_PX = 16;
  const REDRAWING = "[data-drawer], [data-close], dialog, [hx-get], form button:not([type=button]), button[form]";
  const sendsInPlace = (button) => button?.form?.hasAttribute("hx-post");
  const buttons = () => [...document.querySelectorAll("button")].filter(sendsInPlace);
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  let timer;
  function startMoment() {
    document.body.setAttribute("data-settling", "");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.removeAttribute("data-settling"), MOMENT_MS);
  }

  // A second tap is the same submission while the first is on its way, or has only just returned.
  // Anything else that a busy form is asked to send is refused in words, and stays in the form.
  let last = { at: -Infinity };
  document.addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp } = event;
    if (!form.hasAttribute("hx-post")) return;
    const busy = form.classList.contains("htmx-request");
    const same = last.form === form && last.submitter === submitter;
    if (!busy && !(same && timeStamp - last.at < MOMENT_MS)) {
      last = { form, submitter, at: timeStamp };
      startMoment();
      return;
    }
    stop(event);
    if (!same) document.dispatchEvent(new CustomEvent("refused", { detail: "Not sent: the last change was still on its way. Tap again." }));
  }, true);
  document.addEventListener("input", () => { last = { at: -Infinity }; }, true);

  // The second half of a double tap lands on whatever the first one opened, moved or uncovered.
  let tapped = { timeStamp: -Infinity };
  document.addEventListener("click", (event) => {
    const { target, timeStamp, clientX: x, clientY: y } = event;
    if (!event.detail || !event.isTrusted) return;
    const control = target.closest("a, button, summary, label") ?? target;
    const again = timeStamp - tapped.timeStamp < MOMENT_MS && Math.hypot(x - tapped.x, y - tapped.y) < SLIP_PX;
    if (again && control !== tapped.control && tapped.redraws) return stop(event);
    tapped = { control, timeStamp, x, y, redraws: control.matches(REDRAWING) };
    if (tapped.redraws) startMoment();
  }, true);

  // When a patch slides one row's button under a finger aimed at another's, the tap is dropped.
  let before = [];
  let shifted = { at: -Infinity };
  document.addEventListener("htmx:beforeSwap", () => {
    if (performance.now() - shifted.at < MOMENT_MS) return;
    before = buttons().map((button) => [button.form, button.value, button.getBoundingClientRect()]);
  });
  document.addEventListener("patched", () => {
    // Once every script has heard of it, since one may scroll to what it brought.
    queueMicrotask(() => { shifted.scrollY = scrollY; });
    if (performance.now() - shifted.at < MOMENT_MS) return;
    shifted = { at: performance.now() };
    startMoment();
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button:not([type=button])");
    const recent = event.timeStamp - shifted.at < MOMENT_MS && shifted.scrollY === scrollY;
    if (!sendsInPlace(button) || !event.detail || !recent || button.closest("#builder")) return;
    const { clientX: x, clientY: y } = event;
    const under = ([, , box]) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    const aimedAt = before.filter(under);
    const meant = ([form, value]) => form === button.form && value === button.value;
    if (aimedAt.length && !aimedAt.some(meant)) stop(event);
  }, true);
})();
