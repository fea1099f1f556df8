// The unsent games as a file, for when the browser's storage can't be trusted. Any phone takes it.

import { byId, h, show } from "../lib/dom.js";
import { account, keptGames, LAST_ACCOUNT, QUEUE, read, STATE, unsentIn } from "../lib/kept.js";
import { fill } from "../pad/words.js";
import { storageIsFull } from "./begin.js";
import { sheetOf } from "./sheets.js";

const FORMAT = "scorekeeper-unsent-games-1";
const ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const say = (look, text) => show(byId("file-notice"), h(`p.notice.${look}`, {}, text));

async function save() {
  const games = keptGames()
    .filter(
      (game) => unsentIn(game) && [account || read(LAST_ACCOUNT), ""].includes(game.owner ?? ""),
    )
    .map(({ id, key, owner, ...local }) => ({ id, local, state: read(STATE + id) }));
  if (!games.length) return say("success", gettext("The server has all of this phone’s games."));
  const name = `scorekeeper-${new Date().toJSON().slice(0, 10)}.json`;
  const file = new File([JSON.stringify({ format: FORMAT, games })], name, {
    type: "application/json",
  });
  // A download leads nowhere in an iPhone's home-screen app.
  if (navigator.standalone) return navigator.share({ files: [file] }).catch(() => {});
  h("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** Return a file's games, or throw if any of them couldn't be drawn or sent. */
function gamesIn(text) {
  const { format, games } = JSON.parse(text);
  const isWhole = ({ id, local, state }) =>
    ID.test(id) && unsentIn(local) && (sheetOf(local, state)?.totals || !local.begin);
  if (format !== FORMAT || !games.every(isWhole)) throw new SyntaxError(FORMAT);
  return games;
}

async function open(file) {
  let games;
  try {
    games = gamesIn(await file.text()).filter(({ id }) => !unsentIn(read(QUEUE + id)));
  } catch {
    return say(
      "error",
      gettext("That isn’t a file that “Save as a file” made, or it has been changed."),
    );
  }
  try {
    for (const { id, local, state } of games) {
      if (state) localStorage.setItem(STATE + id, JSON.stringify(state));
      localStorage.setItem(QUEUE + id, JSON.stringify({ ...local, owner: account }));
    }
  } catch {
    return say("error", storageIsFull());
  }
  const count = games.length;
  const added = ngettext("%(count)s game was added.", "%(count)s games were added.", count);
  say("success", count ? fill(added, { count }) : gettext("This phone has those games already."));
  dispatchEvent(new Event("gameschanged"));
  (await import("./sender.js")).sendAll();
}

byId("save-file").addEventListener("click", save);
byId("open-file").addEventListener("change", async ({ target }) => {
  if (target.files[0]) await open(target.files[0]);
  target.value = "";
});
