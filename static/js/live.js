// Keeps a page up to date. A socket names the data-live element that is stale, which is then sent a
// "tick" and fetches itself. While there is no socket, a timer does the same.
(() => {
  const WORDS = ["page", "calls", "here"];
  const [SECOND, QUIET_AFTER_MS] = [1000, 10 * 60 * 1000];
  const [PROBE_EVERY_MS, ANSWER_MS, LONGEST_WAIT_MS] = [30000, 8000, 30000];
  const OTHERS_FIRST_MS = 120;
  const NOT_A_MEMBER = 4404;
  const trouble = document.getElementById("trouble");
  const part = (word) => document.querySelector(`[data-live=${word}]`);
  const poller = () => document.getElementById("live");
  const following = () => document.querySelectorAll("#drawer :is([data-preview], [data-follows])");
  const [stale, told] = [new Set(), new Set()];
  const askedAt = Object.fromEntries(WORDS.map((word) => [word, Date.now()]));
  let lastActive = Date.now();

  // A hidden tab keeps only its title up to date. A poll could remove a form that awaits its reply.
  const mustWait = (word) =>
    (document.hidden && word !== "calls") || (word === "page" && (answered || document.querySelector("form.htmx-request")));

  // A sender has its reply, so the server is left to the other screens first. By then the socket
  // has spoken too, and one fetch serves for both.
  let answered = null;
  function refreshAfterOthers() {
    clearTimeout(answered);
    answered = setTimeout(() => {
      answered = null;
      refresh("page");
    }, OTHERS_FIRST_MS);
  }

  function refresh(...words) {
    for (const word of new Set([...stale, ...words])) {
      stale.add(word);
      if (mustWait(word)) continue;
      stale.delete(word);
      askedAt[word] = Date.now();
      if (part(word)) htmx.trigger(part(word), "tick");
    }
  }

  function pollEvery(word) {
    if (document.hidden) return 30 * SECOND;
    if (word !== "page") return 5 * SECOND;
    return Date.now() - lastActive > QUIET_AFTER_MS ? 4 * SECOND : SECOND;
  }

  let campaign = part("page")?.dataset.campaign ?? document.body.dataset.campaign ?? "";
  let socket = null;
  let failures = 0;
  let probedAt = 0;
  // The next try, or the time by which the socket must have answered.
  let timer;
  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function after(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    socket = null;
  }

  function tryLater() {
    hangUp();
    // At random, so that a restarted server does not get every tab at once.
    after(Math.min(LONGEST_WAIT_MS, SECOND * 2 ** failures++) * (0.5 + Math.random() / 2), connect);
  }

  // After a sleep or a change of network, a dead socket can still look open.
  function probe() {
    probedAt = Date.now();
    socket.send(document.hidden ? "hidden" : "visible");
    after(ANSWER_MS, tryLater);
  }

  function connect() {
    hangUp();
    if (!WORDS.some(part)) return;
    const character = part("page")?.dataset.character ?? "";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/live/?campaign=${campaign}&character=${character}`);
    after(ANSWER_MS, tryLater);
    socket.onopen = () => {
      probe();
      refresh(...WORDS);
    };
    socket.onmessage = ({ data }) => {
      failures = 0;
      clearTimeout(timer);
      told.add(data);
      if (WORDS.includes(data)) refresh(data);
      else if (data === "others" && following().length) refresh("page");
    };
    socket.onclose = ({ code }) => {
      if (code === NOT_A_MEMBER) campaign = "";
      tryLater();
    };
  }

  function wake() {
    lastActive = Date.now();
    if (isOpen()) probe();
    else if (!document.hidden) connect();
    if (!document.hidden) refresh(...WORDS);
  }

  setInterval(() => {
    const since = (time) => Date.now() - time + SECOND / 2;
    if (isOpen() && since(probedAt) >= PROBE_EVERY_MS) probe();
    refresh(...WORDS.filter((word) => !isOpen() && since(askedAt[word]) >= pollEvery(word)));
  }, SECOND);
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, () => { lastActive = Date.now(); });
  }
  document.addEventListener("visibilitychange", wake);
  // A page with an open socket is kept out of the back/forward cache.
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("online", connect);
  addEventListener("offline", connect);
  addEventListener("calls-changed", () => refresh("calls"));
  // By then htmx has set the elements up.
  document.addEventListener("DOMContentLoaded", connect);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const word = detail.elt.dataset.live;
    if (word && isOpen()) detail.headers["X-Socket"] = told.delete(word) ? "told" : "open";
    if (!poller()) return;
    detail.headers["X-Live"] = poller().dataset.token;
    if (detail.sent?.form.matches("dialog [data-closes]")) detail.headers["X-Closes"] = "true";
  });

  function complaint(status, polling) {
    if (status === 404 && polling) return "This page is no longer open to you.";
    if (status === 403) return "That was refused. Reload the page and try again.";
    if (status === 404) return "That is no longer here. Reload the page.";
    if (status === 503 && !polling) return "The server is busy, or cannot save just now. Nothing was changed.";
    if (status === 413) return "That is too long to send. Nothing was changed.";
    if (polling) return "Connection lost. This page will catch up when it is back.";
    return "That may not have got through. The same tap again cannot do it twice.";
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
    const { elt, verb, headers } = detail.requestConfig;
    const { status } = detail.xhr;
    const word = elt.dataset.live;
    const polling = word === "page";
    const failed = !status || (status >= 400 && status !== 409 && status !== 422);
    // The socket will not say it again, so the timer asks until there is an answer.
    if (word && failed && status !== 403 && status !== 404) stale.add(word);
    if (word && !polling) return;
    // A preview or a search is dropped, with no status, whenever a newer one starts.
    if (!status && elt.matches("[data-preview]:not([data-autosave]), [type=search]")) return;
    if (failed && elt.hasAttribute("data-follows")) return;
    // The page asked for this by itself, so it says nothing of what the user sent.
    if (!failed && detail.requestConfig.triggeringEvent?.type === "refresh") return;
    if (failed) {
      trouble.textContent = complaint(status, polling);
      trouble.dataset.polling = polling;
    }
    if (polling && status === 404) {
      elt.remove();
      campaign = "";
    }
    const mended = polling ? trouble.dataset.polling === "true" : trouble.dataset.polling !== "refused";
    if (failed || mended) trouble.hidden = !failed;
    const acted = verb === "post" && !failed && !elt.hasAttribute("data-preview");
    // Its reply showed nothing of what it changed.
    if (acted && headers["X-Closes"]) refresh("page");
    else if (acted) refreshAfterOthers();
    else if (!word) refresh();
  });

  document.addEventListener("patched", ({ detail }) => {
    const sent = detail.patched.map((element) => element.id);
    if (!(sent.includes("main") || sent.includes("live")) || !poller()) return;
    if (sent.some((id) => id !== "live")) lastActive = Date.now();
    // An open skill follows a new request, and a result follows the GM's reveal.
    for (const part of following()) htmx.trigger(part, "refresh");
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { elt } = detail.requestConfig;
    if (elt.dataset.live === "page" && document.querySelector("form.htmx-request")) {
      detail.shouldSwap = false;
      stale.add("page");
    }
    // This reply would put the page back to before a poll that overtook it.
    const asked = detail.requestConfig.headers["X-Live"];
    if (!elt.dataset.live && asked !== poller()?.dataset.token) stale.add("page");
    // htmx looks for the swap style among the sender's ancestors. One that has left the page, or
    // that this reply removes out of band, has none.
    if (!elt.isConnected || detail.requestConfig.verb === "post") elt.setAttribute("hx-ext", "morph");
    // A late refresh must not reopen a drawer that has been closed, or replace what it shows now.
    if (!elt.isConnected && elt.matches("[data-preview], [data-follows]")) detail.shouldSwap = false;
  });
})();
