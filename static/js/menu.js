// Escape closes the frame's menu.
document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".nav details[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});
