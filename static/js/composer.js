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
    if (voice) form.querySelector("[data-face]").replaceChildren(voice.nextElementSibling.cloneNode(true));
    const { text } = form.elements;
    if (CSS.supports("field-sizing", "content")) return;
    for (text.rows = 1; text.rows < 8 && text.scrollHeight > text.clientHeight;) text.rows += 1;
  }
  const dressAll = () => document.querySelectorAll(".composer").forEach(dress);
  document.addEventListener("patched", dressAll);
  document.addEventListener("taken", ({ detail: { form } }) => {
    if (form.matches(".composer")) form.querySelector("details").open = false;
    dressAll();
  });
  addEventListener("load", dressAll);
  on("input", ".composer", dress);

  // Everyone, the GMs alone, or some players.
  on("change", ".composer [name=to]", (box) => {
    const boxes = [...box.form.querySelectorAll("[name=to]")];
    const alone = ({ value }) => value === "all" || value === "gms";
    for (const other of boxes) if (other !== box && (alone(box) || alone(other))) other.checked = false;
    // Unticking the last one must not publish what was meant as a whisper.
    if (!boxes.some((each) => each.checked)) (alone(box) ? box : boxes.at(-1)).checked = true;
    dress(box.form);
  });

  on("focusin", ".composer textarea", ({ form }) => { form.querySelector("details").open = false; });
  on("keydown", ".composer textarea", ({ form }, event) => {
    const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !(hasKeyboard || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  });

  on("click", "[data-add-dice]", ({ form: { elements: { text } } }) => {
    const at = text.selectionEnd;
    text.setRangeText("[[d20]]", at, at);
    text.focus();
    text.setSelectionRange(at + 2, at + 5);
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.formData.get("picture")?.size) detail.timeout = UPLOAD_MS;
  });
})();
