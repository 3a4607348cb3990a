// Keeps what is chosen in a fight's pane, and sends it with each request, so that updates preserve it.
(() => {
  const NAMES = ["who", "command", "action", "group", "pulled", "targets", "turn", "after"];
  const show = (id) => byId(id)?.scrollIntoView({ block: "nearest" });
  // The choice of a link that is yet to be answered.
  let wanted = null;

  function chosen() {
    const fields = byId("act") ? [...new FormData(byId("act"))] : [];
    return wanted ?? String(new URLSearchParams(fields.filter(([name]) => NAMES.includes(name))));
  }

  // The banner reports a failure.
  const redraw = () => htmx.ajax("get", byId("live").getAttribute("hx-get"), { source: "#redraw", target: "#acting" }).catch(() => {});

  document.addEventListener("htmx:configRequest", ({ detail }) => { detail.headers["X-Choice"] = chosen(); });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-choice]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    wanted = link.search.slice(1);
    redraw();
    if (!link.closest("#acting")) show("pane-header");
  });

  document.addEventListener("input", ({ target }) => {
    if (target.form?.id === "act" && NAMES.includes(target.name)) redraw();
  });

  // Until the pane shows a new action, its button would still take the last one.
  document.addEventListener("submit", (event) => {
    if (event.target.id !== "act" || wanted === null) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  // A reply to an earlier choice would take back a newer one.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { elt, headers } = detail.requestConfig;
    if (!["live", "redraw"].includes(elt.id) || headers["X-Choice"] === chosen()) return;
    detail.shouldSwap = false;
    if (elt.id === "live") htmx.trigger(elt, "tick");
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig } }) => {
    if (requestConfig.elt.id !== "redraw" || requestConfig.headers["X-Choice"] !== wanted) return;
    wanted = null;
    // A box that has been tapped no longer follows its attribute, as it must for a random target.
    for (const box of document.querySelectorAll("#act [name=targets]")) box.checked = box.defaultChecked;
  });

  // A result takes less room than the targets did, and a player's turn may come while they read on.
  const onTurn = () => Boolean(byId("pane")?.classList.contains("lit"));
  const who = () => byId("act")?.elements.who.value;
  let [wasOnTurn, wasWho] = [onTurn(), who()];
  document.addEventListener("patched", ({ detail: { sent } }) => {
    const called = onTurn() && !wasOnTurn && !document.activeElement.matches("input, textarea");
    if (who() !== wasWho) byId("pane-body")?.scrollTo(0, 0);
    [wasOnTurn, wasWho] = [onTurn(), who()];
    if (called || sent?.id === "act") show("pane-header");
    if (sent?.id === "act") show("pane-results");
  });
})();
