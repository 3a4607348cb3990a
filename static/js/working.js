// Says that an import or a download is under way, since neither changes the page until it is done.
(() => {
  const DOWNLOAD_MS = 6000;
  // A status is only read out if it was on the page before its words.
  const status = Object.assign(document.createElement("div"), { id: "working" });
  status.setAttribute("role", "status");
  document.body.append(status);

  let timer;
  function say(words) {
    clearTimeout(timer);
    const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: words });
    notice.append(Object.assign(document.createElement("progress"), { ariaHidden: "true" }));
    status.replaceChildren(notice);
  }
  const hush = () => status.replaceChildren();

  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (target.dataset.working && !defaultPrevented) say(target.dataset.working);
  });
  // No page is told when its download begins. From then on the browser shows it.
  document.addEventListener("click", ({ target, defaultPrevented }) => {
    if (!target.closest("a[download]") || defaultPrevented) return;
    say("Making the file. It will be among your downloads.");
    timer = setTimeout(hush, DOWNLOAD_MS);
  });
  addEventListener("pagehide", hush);
})();
