// Closes the frame's menu on Escape, or on a tap elsewhere.
(() => {
  const menu = document.querySelector(".nav details");
  if (!menu) return;
  document.addEventListener("click", ({ target }) => { if (!menu.contains(target)) menu.open = false; });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
})();
