// The admin's forms: what a table's number comes to, a use's name and fields, and the first error.

function preview(number) {
  const previews = number.closest(".rule-table").querySelector("script[type='application/json']");
  const texts = JSON.parse(previews.textContent)[number.valueAsNumber] ?? [];
  number.closest("tr").querySelectorAll("output").forEach((output, index) => {
    output.textContent = texts[index] ?? "";
  });
}

// A field with an error stays, so that it can be mended.
function showFieldsOf(kind) {
  const ignored = JSON.parse(kind.dataset.ignores)[kind.value] ?? [];
  for (const field of kind.closest(".fields").children) {
    const isIgnored = ignored.some((name) => field.classList.contains(`field-${name}`));
    field.hidden = isIgnored && !field.querySelector(".errorlist");
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".rule-table .field-number input")) preview(target);
  if (target.matches("[data-ignores]")) showFieldsOf(target);
  if (target.matches(".inline-related .fields .field-name input")) {
    const heading = target.closest("details").querySelector("h3");
    heading.textContent = target.value.trim() || heading.dataset.unnamed;
  }
});

// After Back, a browser restores what was chosen only once scripts have run.
addEventListener("pageshow", () => document.querySelectorAll("[data-ignores]").forEach(showFieldsOf));

document.addEventListener("formset:added", ({ target }) => {
  target.querySelectorAll("[data-ignores]").forEach(showFieldsOf);
  target.querySelector("input, select").focus();
});

const error = document.querySelector(".errorlist");
error?.parentElement.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
error?.scrollIntoView({ block: "center" });

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
