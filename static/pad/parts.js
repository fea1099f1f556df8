// The parts of the page that the server draws: the chances, the chart, the rules and the result.

import { byId } from "../lib/dom.js";

const RETRY_MS = 3000;

let fetching = false;
// The chances stand until what they go by has changed, which is about once a hand.
let chances = { card: byId("play").querySelector(".chances") };

function chancesGoBy({ base, current, hands, totals, names }) {
  const lastBids = current === hands.at(-1) &&
    !current.toBid.length && [current.bids, current.doubled];
  const trump = base.plan.hasHouseKeys && current.trump;
  const played = base.hands.slice(0, current.number - 1);
  return JSON.stringify([base.planKey, current.number, played, totals, names, lastBids, trump]);
}

const wantsChances = ({ base, current }) => base.showsChances && current?.number > 1;

/** Whether a part shows the game as it stands. */
export function isFresh(part, game) {
  if (part === "chances") return !wantsChances(game) || chances.goBy === chancesGoBy(game);
  return !game.local.queue.length && byId(part).dataset.stamp === `${game.base.stamp}`;
}

/** Take the chances that came with the page, which drew this game. */
export function keepChances(game) {
  if (wantsChances(game)) chances.goBy = chancesGoBy(game);
}

export const chancesCard = (game) =>
  wantsChances(game) && isFresh("chances", game) && chances.card?.cloneNode(true);

/** Returns whether the page is to be drawn again. */
export async function fetchPart(part, sync, moves) {
  if (fetching) return false;
  fetching = true;
  const reply = await sync.look(part);
  if (!reply) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  else if (part === "chances") placeChances(reply, moves.game);
  else {
    byId(part).innerHTML = reply.html;
    byId(part).dataset.stamp = reply.state.stamp;
    // Tells guard.js.
    if (part === "result") dispatchEvent(new Event("screenchange"));
  }
  fetching = false;
  return true;
}

function placeChances({ html, state }, game) {
  if (game.local.queue.length || game.base.stamp !== state.stamp) return;
  chances = { card: new DOMParser().parseFromString(html, "text/html").querySelector(".chances") };
  keepChances(game);
}
