// Escape closes the frame's menu.
document.addEventListener("keydown", ({ key }) => {
  const menu = document.querySelector(".nav details[open]");
  if (key !== "Escape" || !menu) return;
  menu.open = false;
  menu.firstElementChild.focus();
});

// A side menu that scrolls starts at the page's own entry.
for (const entry of document.querySelectorAll(".side > [aria-current]")) {
  const side = entry.parentElement;
  side.scrollTo(entry.offsetLeft - (side.clientWidth - entry.offsetWidth) / 2, entry.offsetTop - side.clientHeight / 2);
}
