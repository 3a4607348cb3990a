// A swap style that updates an element in place, so that focus, typed text and open panels survive.
// An element marked data-keep in the reply is left as the page has it.
// A list marked data-merge holds only its changes, and names there the children that have gone.
// The style "unfold" puts all of a reply in its target's place.
(() => {
  const same = (a, b) => a.nodeName === b.nodeName && (a.id || "") === (b.id || "") &&
    (a.nodeName !== "INPUT" || a.name === b.name);

  // Only these go back to htmx. It sets up again any element whose attributes have changed, and so
  // would forget the requests queued on a form.
  let fresh = [];

  function patchAttributes(old, next) {
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) === value) continue;
      old.setAttribute(name, value);
      if (name.startsWith("hx-")) fresh.push(old);
    }
    for (const { name } of [...old.attributes]) {
      const theUsers = name === "open" || name === "data-dirty" || name === "data-filtered";
      if (!theUsers && !next.hasAttribute(name)) old.removeAttribute(name);
    }
  }

  function patch(old, next, sent) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    if (next.hasAttribute("data-keep")) return;
    // A form keeps what it started from until it is itself sent.
    if (old.hasAttribute("data-dirty") && old !== sent) return;
    if (old.nodeName === "TIME" && old.dateTime === next.dateTime) return;
    patchAttributes(old, next);

    const wanted = new Set([...next.children].map((child) => child.id).filter(Boolean));
    for (const child of [...old.children]) {
      if (child.id && !wanted.has(child.id)) child.remove();
    }
    // Those that have moved down the list. They come back with whatever was typed in them.
    const aside = new Map();
    let cursor = old.firstChild;
    for (const child of [...next.childNodes]) {
      let match = cursor;
      // Text and unnamed elements are never looked for beyond the next named one.
      while (match && !same(match, child)) {
        const stop = !child.id && (match.id || child.nodeType !== Node.ELEMENT_NODE);
        match = stop ? null : match.nextSibling;
      }
      if (!match && aside.has(child.id) && same(aside.get(child.id), child)) {
        patch(old.insertBefore(aside.get(child.id), cursor), child, sent);
        continue;
      }
      if (!match) {
        fresh.push(old.insertBefore(child, cursor));
        continue;
      }
      while (cursor !== match) {
        const passed = cursor;
        cursor = cursor.nextSibling;
        if (passed.id) aside.set(passed.id, passed);
        passed.remove();
      }
      patch(match, child, sent);
      cursor = match.nextSibling;
    }
    while (cursor) {
      const passed = cursor;
      cursor = cursor.nextSibling;
      passed.remove();
    }
  }

  // A child marked data-append goes to the end, unless the page has it at that place already.
  function merge(list, changes, sent) {
    for (const id of changes.dataset.merge.split(" ")) document.getElementById(id)?.remove();
    for (const next of [...changes.children]) {
      const old = document.getElementById(next.id);
      if (old && old.dataset.at === next.dataset.at) patch(old, next, sent);
      else if (next.hasAttribute("data-append")) {
        old?.remove();
        fresh.push(list.appendChild(next));
      }
    }
  }

  let sent = null;
  let patched = [];
  htmx.defineExtension("morph", {
    onEvent(name, { detail }) {
      if (name === "htmx:beforeSwap") {
        // A confirmation counts as sending the form that it asked about.
        sent = detail.requestConfig.sent?.form ?? null;
        patched = [];
      }
    },
    handleSwap(style, target, { firstElementChild: next, children }) {
      if (style !== "morph" && style !== "unfold") return false;
      fresh = [];
      const focused = document.activeElement;
      if (style === "unfold") target.replaceWith(...(fresh = [...children]));
      else if (next) (next.hasAttribute("data-merge") ? merge : patch)(target, next, sent);
      if (focused.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
      if (next) patched.push(target);
      // At once, so that whatever hears of the patch finds its new parts working.
      fresh.filter((node) => node instanceof Element).forEach((element) => htmx.process(element));
      return [];
    },
  });
  // Once for each reply, after its target and everything out of band.
  document.addEventListener("htmx:afterRequest", () => {
    const detail = { patched, sent };
    patched = [];
    if (detail.patched.length) document.dispatchEvent(new CustomEvent("patched", { detail }));
  });
})();
