// Adds up a basket as it is filled. The server adds it up again.
(() => {
  const gil = (amount) => amount.toLocaleString("en").replace("-", "−");

  function addUp() {
    const form = document.querySelector("[data-basket]:has([data-total])");
    if (!form) return;
    let [items, cost] = [0, 0];
    for (const box of form.querySelectorAll("[data-price]")) {
      const count = Math.max(parseInt(box.value.replace(/[, ]/g, ""), 10) || 0, 0);
      items += count;
      cost += count * box.dataset.price;
    }
    const total = [items && `${items} item${items === 1 ? "" : "s"}`, cost && `${gil(cost)} gil`];
    form.querySelector("[data-total]").textContent = total.filter(Boolean).join(" · ");
    const chosen = items || /[1-9]/.test(form.elements.gil?.value ?? "");
    form.querySelector("#till > .btn").classList.toggle("primary", Boolean(chosen));
    const after = Number(form.dataset.gil) + cost * form.dataset.basket;
    form.querySelector("[data-after]").textContent = cost ? ` → ${gil(after)}` : "";
    form.querySelector("[data-after]").classList.toggle("bad", after < 0);
  }
  for (const type of ["input", "patched", "taken"]) document.addEventListener(type, addUp);
  // A refusal was of the basket as it stood.
  on("input", "[data-basket]", (form) => form.querySelector("#till > .notice")?.remove());
  addEventListener("load", addUp);
})();
