// The bar's menu of lessons, and the lab's dialogs. Each closes once it has been used.

const lessons = document.querySelector("details.lessons");

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("a") || !lessons?.contains(target)) lessons?.removeAttribute("open");
  // A dialog's content covers it, so a press on the dialog itself is on its backdrop.
  if (target.matches("dialog") || target.closest("a[href^='#']")) target.closest("dialog")?.close();
  const opened = document.getElementById(target.getAttribute("data-opens") ?? "");
  if (opened instanceof HTMLDialogElement) opened.showModal();
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !lessons?.hasAttribute("open")) return;
  lessons.removeAttribute("open");
  lessons.querySelector("summary")?.focus();
});

addEventListener("focusin", ({ target }) => target instanceof Node && !lessons?.contains(target) && lessons?.removeAttribute("open"));
