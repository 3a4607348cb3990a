// Patches the open page from a reply, in place, so that focus, typed text and open panels survive.
//
// Each top-level element of a reply replaces the page's element with the same id. An element
// marked data-keep in the reply is left as the page has it, and one marked data-prepend only
// gains children.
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
    if (next.hasAttribute("data-prepend")) {
      const added = [...next.children].filter((child) => !document.getElementById(child.id));
      old.prepend(...added);
      fresh.push(...added);
      return;
    }
    // A form keeps what it started from until it is itself sent.
    if (old.hasAttribute("data-dirty") && old !== sent) return;
    if (old.nodeName === "TIME" && old.dateTime === next.dateTime) return;
    patchAttributes(old, next);

    const wanted = new Set([...next.children].map((child) => child.id).filter(Boolean));
    for (const child of [...old.children]) {
      if (child.id && !wanted.has(child.id)) child.remove();
    }
    let cursor = old.firstChild;
    for (const child of [...next.childNodes]) {
      let match = cursor;
      // Text and unnamed elements are never looked for beyond the next named one.
      while (match && !same(match, child)) {
        const stop = !child.id && (match.id || child.nodeType !== Node.ELEMENT_NODE);
        match = stop ? null : match.nextSibling;
      }
      if (!match) {
        fresh.push(old.insertBefore(child, cursor));
        continue;
      }
      while (cursor !== match) {
        const passed = cursor;
        cursor = cursor.nextSibling;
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

  let sent = null;
  htmx.defineExtension("morph", {
    onEvent(name, event) {
      if (name !== "htmx:beforeSwap") return;
      const { elt, verb } = event.detail.requestConfig;
      sent = verb === "post" ? elt.closest("form") : null;
    },
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      const patched = [];
      fresh = [];
      for (const next of [...fragment.children]) {
        const old = next.id && document.getElementById(next.id);
        if (!old) continue;
        patch(old, next, sent);
        patched.push(old);
      }
      // At once, so that whatever hears of the patch finds its new parts working.
      fresh.filter((node) => node instanceof Element).forEach((element) => htmx.process(element));
      document.dispatchEvent(new CustomEvent("patched", { detail: { patched, sent } }));
      return [];
    },
  });
})();
