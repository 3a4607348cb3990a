// Refuses a file that is too large before the wait of sending it.
document.addEventListener("change", ({ target }) => {
  const { megabytes } = target.dataset;
  if (!megabytes) return;
  target.setCustomValidity(target.files[0]?.size > megabytes * 2 ** 20 ? `That file is over ${megabytes} MB.` : "");
  target.reportValidity();
});
