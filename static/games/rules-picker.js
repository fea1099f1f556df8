// Keeps the rules in sight and in step while they are being changed.

const readBack = document.getElementById("read-back");
const form = readBack.closest("form");

function showUsualTop() {
  form.elements.top.placeholder = readBack.querySelector("[data-top]")?.dataset.top ?? "";
}

document.querySelector("#change > summary").addEventListener("click", ({ target }) => {
  if (target.parentElement.open) return;
  requestAnimationFrame(() => scrollBy(0, readBack.getBoundingClientRect().top - 4));
});
// An answer to older values mustn't overwrite what is being typed.
form.addEventListener("input", () => window.htmx?.trigger(form, "htmx:abort"));
form.addEventListener("htmx:afterSettle", showUsualTop);
showUsualTop();
