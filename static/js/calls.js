// Says what waits for the reader in the tab's title, and each new call to a screen reader.
(() => {
  const bar = () => document.getElementById("for-me");
  const calls = () => [...document.querySelectorAll("#for-me .call")];
  const title = document.querySelector("title");
  const ownTitle = title.textContent.slice(bar().dataset.title.length);
  const heard = new Set(calls().map((call) => call.id));

  document.addEventListener("patched", ({ detail: { patched } }) => {
    title.textContent = bar().dataset.title + ownTitle;
    const fresh = calls().filter((call) => !heard.has(call.id));
    for (const call of fresh) heard.add(call.id);
    const words = fresh.map((call) => call.querySelector("a").textContent.replace(/\s+/g, " ").trim());
    // As a new node, since a second nudge has the words of the first.
    if (fresh.length) document.getElementById("announcer").replaceChildren(`Waiting for you: ${words.join(". ")}`);
    // Whatever changed the page may have changed a chance too.
    const elsewhere = patched.some((part) => part.id !== "live" && part.closest("main") && !part.contains(bar()));
    if (elsewhere && calls().length) dispatchEvent(new Event("calls-changed"));
  });

  // Without a socket, an answered call would stay until the next poll.
  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig } }) => {
    const sent = requestConfig.verb === "post" && !requestConfig.elt.hasAttribute("data-preview");
    if (sent && calls().length) dispatchEvent(new Event("calls-changed"));
  });

  document.addEventListener("click", ({ target }) => {
    const fold = document.getElementById("more-calls");
    if (fold && !fold.contains(target)) fold.open = false;
  });
})();
