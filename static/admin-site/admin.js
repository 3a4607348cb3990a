// The admin's forms: what a table's number comes to, a row's name and fields, and the first error.

function preview(number) {
  const previews = number.closest(".rule-table").querySelector("script[type='application/json']");
  const texts = JSON.parse(previews.textContent)[number.valueAsNumber] ?? [];
  number.closest("tr").querySelectorAll("output").forEach((output, index) => {
    output.textContent = texts[index] ?? "";
  });
}

// Hides what the choices in a row, or on the page, have no need of. An error stays, to be mended.
function showFieldsOf(choice) {
  const scopeOf = (element) => element.closest(".inline-related, form");
  const scope = scopeOf(choice);
  const own = (selector) => [...scope.querySelectorAll(selector)].filter((each) => scopeOf(each) === scope);
  const ignored = own("[data-ignores]").flatMap((each) => JSON.parse(each.dataset.ignores)[each.value] ?? []);
  for (const part of own(".field, .inline-group")) {
    const isIgnored = ignored.some((name) => part.matches(`.field-${name}, #${name}-group`));
    part.hidden = isIgnored && !part.querySelector(".errorlist");
  }
  for (const fold of own(".folds > .fold")) fold.hidden = !fold.querySelector(".field:not([hidden])");
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(".rule-table .field-number input")) preview(target);
  if (target.matches("[data-ignores]")) showFieldsOf(target);
  if (target.matches(".inline-related .fields .field-name input")) {
    const heading = target.closest("details").querySelector("h3");
    heading.textContent = target.value.trim() || heading.dataset.unnamed;
  }
});

const showFields = () => document.querySelectorAll("[data-ignores]").forEach(showFieldsOf);
showFields();
// After Back, a browser restores what was chosen only once scripts have run.
addEventListener("pageshow", showFields);

document.addEventListener("formset:added", ({ target }) => {
  target.querySelectorAll("[data-ignores]").forEach(showFieldsOf);
  target.querySelector("input, select").focus();
});

const error = document.querySelector(".errorlist");
error?.parentElement.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
const showError = () => error?.scrollIntoView({ block: "center" });
showError();
// Again once the page has its final layout.
addEventListener("load", () => requestAnimationFrame(showError));

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
