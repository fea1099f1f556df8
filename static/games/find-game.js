// The list of other games: finds one by any of its names, and folds away once one is tapped.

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

const others = finder.closest("details");
others.addEventListener("click", ({ target, detail }) => {
  // The arrow keys go through the games with clicks that have no `detail`.
  if (!detail || target.name !== "preset") return;
  others.before(target.closest("[data-names]"));
  others.open = false;
  finder.value = "";
  finder.dispatchEvent(new Event("input"));
  others.dispatchEvent(new Event("screenchange"));
});
