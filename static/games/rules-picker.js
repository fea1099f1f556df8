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
// htmx starts listening only once the page has loaded, and a quick finger may be there before.
const catchUp = () => setTimeout(() => form.dispatchEvent(new Event("input")));
const early = () => document.addEventListener("DOMContentLoaded", catchUp);
form.addEventListener("input", early, { once: true });

const finder = document.getElementById("find-game");
// "Stichasaga" and "stiche raten" should find their games too.
const plain = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[^\p{L}\d,]/gu, "");

finder.hidden = false;
finder.addEventListener("input", () => {
  const games = [...document.querySelectorAll("#presets [data-names]")];
  for (const game of games) game.hidden = !plain(game.dataset.names).includes(plain(finder.value));
  document.getElementById("no-game").hidden = games.some((game) => !game.hidden);
});
