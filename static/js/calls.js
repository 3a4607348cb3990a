// The bar of calls. It says what waits in the tab's title, and each new call to a screen reader.
(() => {
  const NO_DOUBLE_TAP_MS = 500;
  const WAITING = "Waiting for you: ";
  const bar = () => document.getElementById("for-me");
  const calls = () => [...document.querySelectorAll("#for-me .call")];
  const title = document.querySelector("title");
  const heading = () => document.querySelector("main h1")?.textContent.trim();
  let name = heading();
  let ownTitle = title.textContent.slice(bar().dataset.title.length);
  const heard = new Set(calls().map((call) => call.id));
  let announced = [];

  document.addEventListener("patched", ({ detail: { patched } }) => {
    // A title that quotes the page's heading follows a renaming.
    const renamed = heading();
    if (name && renamed) ownTitle = ownTitle.replace(`${name} · `, () => `${renamed} · `);
    name = renamed ?? name;
    title.textContent = bar().dataset.title + ownTitle;
    const fresh = calls().filter((call) => !heard.has(call.id));
    for (const call of fresh) heard.add(call.id);
    const words = fresh.map((call) => call.querySelector("a").textContent.replace(/\s+/g, " ").trim());
    // As a new node, since a second nudge has the words of the first.
    const announcer = document.getElementById("announcer");
    if (fresh.length) {
      announced = fresh.map((call) => call.id);
      announcer.replaceChildren(`${WAITING}${words.join(". ")}`);
    } else if (announcer.textContent.startsWith(WAITING) && !announced.every((id) => document.getElementById(id))) {
      announcer.replaceChildren();
    }
    // Whatever changed the page may have changed a chance too.
    const elsewhere = patched.some((part) => part.id !== "live" && part.closest("main") && !part.contains(bar()));
    if (elsewhere && calls().length) dispatchEvent(new Event("calls-changed"));
  });

  // The admin has no drawer, and a drawer's own page is using it. There a roll leads to its own page.
  document.addEventListener("submit", (event) => {
    if (bar().contains(event.target) && !document.querySelector("#drawer #drawer-content")) event.stopPropagation();
  }, true);

  // A roll whose reply never came.
  let lost = null;
  const resent = new WeakSet();
  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig: { elt, verb }, xhr } }) => {
    if (verb !== "post" || elt.hasAttribute("data-preview")) return;
    if (bar().contains(elt)) lost = xhr.status ? null : elt;
    // Without a socket, an answered call would stay until the next poll.
    if (calls().length) dispatchEvent(new Event("calls-changed"));
  });

  // A call stays until its result has been shown, or "Try again" would roll the next one. If the
  // roll turns out to have been made, sending it again only fetches that result.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.requestConfig.elt.dataset.live || !detail.serverResponse.includes(`id="${bar().id}"`)) return;
    const form = lost?.isConnected && !detail.serverResponse.includes(lost.elements.ask.value) && lost;
    if (form || bar().querySelector("form.htmx-request")) detail.shouldSwap = false;
    if (!form || resent.has(form)) return;
    resent.add(form);
    setTimeout(() => lost === form && form.requestSubmit(form.elements.quick), NO_DOUBLE_TAP_MS);
  });

  document.addEventListener("click", ({ target }) => {
    const fold = document.getElementById("more-calls");
    if (fold && (!fold.contains(target) || target.closest("a"))) fold.open = false;
    // On its own table, a post's link changes only the address. That may first have to show the pane.
    const call = target.closest(".calls a")?.closest(".call");
    if (call) setTimeout(() => document.getElementById(call.id.replace("call", "item"))?.scrollIntoView({ block: "nearest" }));
  });
})();
