// Keeps a form that has been typed in, whole, until it is sent or its user signs out.
//
// Each tab keeps its own copy, which outlives a reload. The browser's copy outlives the tab.
(() => {
  const PREFIX = "draft ";
  const { account } = document.body.dataset;
  const own = `${PREFIX}${account} `;
  const navigation = performance.getEntriesByType("navigation")[0];
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const nameOf = (field) => isTick(field) ? `${field.name}=${field.value}` : field.name;
  // A draft holds only the key of its picture, which takes a moment to come back.
  const isPicture = (field) => field.matches("[type=file][data-drafted]");
  const awaited = new WeakMap();
  const keyOfFile = (file) => file ? `${own}${file.size} ${file.lastModified} ${file.name}` : "";
  const pictureIn = (field) => keyOfFile(field.files[0]) || (awaited.get(field) ?? "");
  const valueOf = (field) => isTick(field) ? field.checked : isPicture(field) ? pictureIn(field) : field.value;
  // These say what the writer was looking at, so that the server can tell what they changed.
  const isStart = (field) => /^(seen$|default$|initial-)/.test(field.name);
  const fieldsOf = (form) => [...form.elements].filter((field) => field.name && (isStart(field) || isPicture(field) ||
    field.matches("textarea, select, input:not([type=hidden], [type=password], [type=file], [type=url])")));
  const keyOf = (form) => [
    own + (form.getAttribute("action") ?? location.pathname + location.search),
    form.closest("[id]")?.getAttribute("id"),
    form.elements.do?.value,
  ].join(" ");

  function save(form) {
    const draft = JSON.stringify(Object.fromEntries(fieldsOf(form).map((field) => [nameOf(field), valueOf(field)])));
    for (const storage of [sessionStorage, localStorage]) storage.setItem(keyOf(form), draft);
  }

  function forget(key) {
    if (localStorage.getItem(key) === sessionStorage.getItem(key)) localStorage.removeItem(key);
    sessionStorage.removeItem(key);
  }

  const dropUnusedPictures = () => draftPictures.keepOnly((key) =>
    [sessionStorage, localStorage].flatMap(Object.values).some((draft) => draft.includes(JSON.stringify(key))));

  async function restorePicture(field, key) {
    awaited.set(field, key);
    const file = await draftPictures.get(key);
    awaited.delete(field);
    if (field.files.length) return;
    const chosen = new DataTransfer();
    if (file) chosen.items.add(file);
    else document.dispatchEvent(new CustomEvent("refused", { detail: "This browser did not keep your draft’s picture. Choose it again." }));
    field.files = chosen.files;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  // Rows that the writer added are not on a fresh page. Sent with its preview, they come back.
  function lostRows(form, draft) {
    const present = new Set(fieldsOf(form).map(nameOf));
    return Object.entries(draft).filter(([name, value]) => value && !present.has(name)).map(([named, typed]) => {
      const [name, value] = typed === true ? named.split(/=(.*)/) : [named, typed];
      return Object.assign(document.createElement("input"), { type: "hidden", name, value });
    });
  }

  function restore(form) {
    const key = keyOf(form);
    const stored = sessionStorage.getItem(key) ?? localStorage.getItem(key);
    if (!stored) return;
    sessionStorage.setItem(key, stored);
    const draft = JSON.parse(stored);
    const changed = fieldsOf(form).filter((field) => (draft[nameOf(field)] ?? valueOf(field)) !== valueOf(field));
    const added = form.querySelector("[data-adds-rows]") ? lostRows(form, draft) : [];
    if (changed.every(isStart) && !added.length) return forget(key);
    form.append(...added);
    for (const field of changed.filter(isPicture)) restorePicture(field, draft[field.name]);
    for (const field of changed.filter((each) => !isPicture(each))) {
      field[isTick(field) ? "checked" : "value"] = draft[nameOf(field)];
      for (let fold = field; (fold = fold.parentElement.closest("details"));) fold.open = true;
    }
    form.setAttribute("data-dirty", "");
    form.querySelector("[data-preview]")?.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const signedOut = document.querySelector("[data-signed-out]");
  for (const storage of [sessionStorage, localStorage]) {
    for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
      if (signedOut || (account && !key.startsWith(own))) storage.removeItem(key);
    }
  }
  dropUnusedPictures();

  // Back must not show the pages of someone who has since signed out.
  const returned = navigation?.type === "back_forward";
  if ((account || signedOut) && !returned) localStorage.account = account;
  addEventListener("pageshow", ({ persisted }) => {
    if (!account || !(persisted || returned) || localStorage.account === account) return;
    document.body.hidden = true;
    location.reload();
  });

  // A plain form has been taken if a redirect led from it to a page that is still signed in.
  if (account && navigation?.redirectCount) forget(sessionStorage.sent);
  sessionStorage.removeItem("sent");
  if (!account) return;
  document.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (!defaultPrevented) sessionStorage.sent = keyOf(target);
  });

  const saveAll = () => document.querySelectorAll("form[data-dirty]").forEach(save);
  for (const type of ["input", "change"]) document.addEventListener(type, saveAll, true);
  document.addEventListener("change", ({ target }) => {
    if (!isPicture(target)) return;
    if (target.files.length) draftPictures.put(pictureIn(target), target.files[0]);
    dropUnusedPictures();
  });
  document.addEventListener("taken", ({ detail: { form } }) => {
    forget(keyOf(form));
    if (form.hasAttribute("data-dirty")) save(form);
  });

  const visited = new WeakSet();
  function restoreAll() {
    saveAll();
    for (const form of document.querySelectorAll("form[method=post]")) {
      if (!visited.has(form)) restore(form);
      visited.add(form);
    }
  }
  document.addEventListener("patched", restoreAll);
  addEventListener("load", restoreAll);
})();
