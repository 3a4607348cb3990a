// The comforts of writing a post: who speaks and who reads is always in view.
(() => {
  const UPLOAD_MS = 5 * 60 * 1000;
  const chosen = (form, name) => [...form.querySelectorAll(`[name=${name}]:checked`)];
  const labelOf = (input) => input.parentElement.textContent.trim();

  function dress(form) {
    const [voice] = chosen(form, "voice");
    const readers = chosen(form, "to").filter(({ value }) => value !== "all");
    const [file] = form.elements.picture.files;
    const speaker = voice?.value === "speech" ? form.elements.name.value || "an NPC" : voice && labelOf(voice);
    const words = [
      voice && !voice.defaultChecked && (voice.value === "talk" ? speaker : `As ${speaker}`),
      readers.length && `Whisper to ${readers.map(labelOf).join(", ")}`,
      file?.name,
    ].filter(Boolean).join(" · ");
    form.querySelector(".says").replaceChildren(...words ? [Object.assign(document.createElement("span"), { textContent: words })] : []);
    form.querySelector("[data-remove-picture]").hidden = !file;
    if (voice) form.querySelector("[data-face]").replaceChildren(voice.nextElementSibling.cloneNode(true));
    const { text } = form.elements;
    if (CSS.supports("field-sizing", "content")) return;
    for (text.rows = 1; text.rows < 8 && text.scrollHeight > text.clientHeight;) text.rows += 1;
  }
  const dressIn = (part) => part.querySelectorAll(".composer").forEach(dress);
  document.addEventListener("patched", ({ detail }) => detail.patched.forEach(dressIn));
  for (const type of ["input", "change"]) on(type, ".composer", dress);

  function removePicture({ elements: { picture } }) {
    picture.value = "";
    picture.dispatchEvent(new Event("change", { bubbles: true }));
  }
  on("click", "[data-remove-picture]", ({ form }) => {
    removePicture(form);
    form.elements.picture.focus();
  });

  // A whisper stays one through a visit to another page. A draft, if there is one, has its own.
  const choicesKey = (form) => `draft ${document.body.dataset.account} choices ${form.getAttribute("action")}`;
  const boxesOf = (form) => [...form.querySelectorAll("[name=voice], [name=to]")];
  function keepChoices(form) {
    const ticked = boxesOf(form).filter((box) => box.checked).map((box) => box.value);
    sessionStorage.setItem(choicesKey(form), JSON.stringify({ ticked, name: form.elements.name?.value }));
  }
  addEventListener("load", () => {
    const form = document.querySelector("#post-form:not([data-dirty])");
    const { ticked, name } = JSON.parse(form && sessionStorage.getItem(choicesKey(form))) ?? {};
    for (const box of ticked ? boxesOf(form) : []) box.checked = ticked.includes(box.value);
    if (name && form.elements.name) form.elements.name.value = name;
    dressIn(document);
  });

  // People type on while a post is on its way. Each Enter ends one post at the start of the box,
  // which leaves the box once the server has taken it.
  const [ended, sentPictures] = [new WeakMap(), new WeakMap()];
  function postsIn(form) {
    const posts = ended.get(form) ?? [];
    if (!form.elements.text.value.startsWith(posts.join(""))) posts.length = 0;
    ended.set(form, posts);
    return posts;
  }
  function endPost(form) {
    const posts = postsIn(form);
    const rest = form.elements.text.value.slice(posts.join("").length);
    if (rest.trim() || !posts.length) posts.push(rest);
  }
  on("submit", ".composer", (form, { submitter }) => submitter && endPost(form));
  on("htmx:configRequest", ".composer", (form, { detail }) => {
    detail.formData.set("text", postsIn(form)[0] ?? form.elements.text.value);
    sentPictures.set(form, form.elements.picture.files[0]);
    if (form.elements.picture.files.length) detail.timeout = UPLOAD_MS;
  });
  on("htmx:afterRequest", ".composer", (form, { detail: { xhr } }) => xhr.status === 422 && ended.delete(form));
  document.addEventListener("taken", ({ detail: { form } }) => {
    if (!form.matches(".composer")) return;
    const { text, picture } = form.elements;
    const posts = postsIn(form);
    text.setRangeText("", 0, (posts.shift() ?? "").length, "preserve");
    if (!picture.files.length || picture.files[0] === sentPictures.get(form)) removePicture(form);
    form.querySelector("details").open = false;
    keepChoices(form);
    if (text.value) asIfTyped(text);
    if (posts.length) setTimeout(() => form.requestSubmit());
  });

  // Everyone, the GMs alone, or some players.
  on("change", ".composer [name=to]", (box) => {
    const boxes = [...box.form.querySelectorAll("[name=to]")];
    const alone = ({ value }) => value === "all" || value === "gms";
    for (const other of boxes) if (other !== box && (alone(box) || alone(other))) other.checked = false;
    // Unticking the last one must not publish what was meant as a whisper.
    if (!boxes.some((each) => each.checked)) (alone(box) ? box : boxes.at(-1)).checked = true;
    dress(box.form);
  });

  // A field that is folded away cannot say what is wrong with it.
  on("invalid", ".composer details", (options) => { options.open = true; });
  on("keydown", ".composer details[open]", (options, event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    options.open = false;
    options.querySelector("summary").focus();
  });
  on("focusin", ".composer textarea", ({ form }) => { form.querySelector("details").open = false; });
  on("keydown", ".composer textarea", ({ form }, event) => {
    const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !(hasKeyboard || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    endPost(form);
    if (!form.classList.contains("htmx-request")) form.requestSubmit();
  });

  on("click", "[data-add-dice]", ({ form: { elements: { text } } }) => {
    const at = text.selectionEnd;
    text.setRangeText("[[d20]]", at, at);
    text.focus();
    text.setSelectionRange(at + 2, at + 5);
    asIfTyped(text);
  });
})();
