// Finds a game by any of its names.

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
