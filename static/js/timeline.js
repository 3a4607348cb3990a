// Keeps the reader's place in the timeline, and tells the server how far they have read.
(() => {
  const [END_PX, READ_AFTER_MS] = [48, 600];
  // It scrolls from the bottom, so it stays there by itself as items arrive.
  const scroller = byId("timeline-scroll");
  if (!scroller) return;
  const items = () => [...byId("timeline_items").querySelectorAll(":scope > [data-at]")];
  const showing = () => !document.hidden && scroller.clientHeight > 0;
  const atTheEnd = () => scroller.scrollTop > -END_PX;

  // By event, since a patch may bring an item's data-unread back.
  const unread = new Set();
  const read = new Set();
  let timer = null;

  function markRead() {
    timer = null;
    const form = byId("mark-read");
    if (!form || !unread.size) return;
    const body = new FormData(form);
    body.set("event", items().at(-1).dataset.at);
    unread.forEach((event) => read.add(event));
    unread.clear();
    fetch(form.action, { method: "POST", body, keepalive: true, redirect: "manual" })
      .then(() => dispatchEvent(new Event("calls-changed")), () => {});
    show();
  }

  function show() {
    unread.clear();
    for (const { dataset } of items()) if ("unread" in dataset && !read.has(dataset.at)) unread.add(dataset.at);
    const reading = showing() && atTheEnd();
    if (!reading) timer = clearTimeout(timer);
    else if (unread.size) timer ??= setTimeout(markRead, READ_AFTER_MS);
    const button = byId("to-newest");
    button?.toggleAttribute("hidden", atTheEnd() || !unread.size);
    byId("unread-count").toggleAttribute("hidden", !unread.size);
    write(byId("unread-count"), `${unread.size}`);
    if (button) write(button.lastElementChild, `${unread.size} new`);
  }

  // This runs at each scroll, and replacing a node has the page's :has() rules matched again.
  function write(element, text) {
    if (element.firstChild) element.firstChild.nodeValue = text;
    else element.append(text);
  }

  // A whisper that arrives in front of the reader needs no call, which would only jolt the page.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const reading = byId("mark-read") && showing() && atTheEnd();
    if (reading && detail.elt.dataset.live === "calls") detail.parameters.reading = `${location.pathname}#timeline`;
  });

  let placed = false;
  function startAtWhatIsNew() {
    if (placed || !scroller.clientHeight) return;
    placed = true;
    const divider = byId("since-you-left");
    if (divider) scroller.scrollTop += divider.getBoundingClientRect().top - scroller.getBoundingClientRect().top - END_PX;
  }

  // Safari has no scroll anchoring, so every browser's is done here.
  let anchors = [];
  document.addEventListener("htmx:beforeSwap", () => {
    const { top } = scroller.getBoundingClientRect();
    const inView = atTheEnd() ? [] : items().map((item) => [item, item.getBoundingClientRect().top]);
    anchors = inView.filter(([, y]) => y >= top);
  });
  document.addEventListener("patched", ({ detail }) => {
    const [item, y] = anchors.find(([each]) => each.isConnected) ?? [];
    if (detail.sent?.id === "post-form") scroller.scrollTop = 0;
    else if (item) scroller.scrollTop += item.getBoundingClientRect().top - y;
    anchors = [];
    show();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#to-newest")) scroller.scrollTop = 0;
  });
  scroller.addEventListener("scroll", show, { passive: true });
  // Leaving does not wait for the timer.
  const leave = () => timer && (clearTimeout(timer), markRead());
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden ? leave() : show());
  new ResizeObserver(() => {
    startAtWhatIsNew();
    show();
  }).observe(scroller);
})();
