// Begins a game on this phone. The server hears of it when sender.js or the pad gets through.

import { account, keptGames, QUEUE, read, STATE } from "../lib/kept.js";
import { newId } from "../pad/moves.js";
import { blankState } from "../rules/start.js";
import { leagueInKit } from "./kit.js";

export const storageIsFull = () =>
  gettext("This phone’s storage is full or shut, so the game can’t be kept. Free some space.");

const dayOf = (time) => new Date(time - time.getTimezoneOffset() * 60000).toJSON().slice(0, 10);

/** Keep a new game and return its address, or null if the phone can't keep it. */
export async function beginGame({
  id = newId(),
  plan,
  names,
  dealer,
  league = null,
  mode,
  follows,
}) {
  if (read(QUEUE + id)) return `/phone/${id}/`;
  const { name: leagueName, players = [] } = (await leagueInKit(league)) ?? {};
  const now = new Date();
  const begin = {
    players: names,
    player_ids: names.map((name) => players.find((one) => one.name === name)?.id ?? null),
    first_dealer: dealer,
    rules: plan.stored,
    league,
    began_at: now,
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const about = {
    title: plan.title,
    league,
    day: dayOf(now),
    beganAt: +now,
    mode: mode ?? "counts",
  };
  const state = { ...blankState(plan, names, dealer), ...about };
  return keepGame(id, state, { begin, leagueName, owner: account, mode, follows, queue: [] });
}

/** Offer a game that was turned away to the account's own games, whole and under a new id. */
export function beginAgain({ begin, sent, queue, aside, done, owner }, base) {
  const { plan, title, day, beganAt, mode } = base;
  const blank = blankState({ ...plan, shortNames: undefined }, begin.players, begin.first_dealer);
  const local = { queue: [...sent, ...queue], aside, done, owner, mode };
  const state = { ...blank, title, day, beganAt, mode, league: null };
  return keepGame(newId(), state, { ...local, begin: { ...begin, league: null } });
}

export function discard({ game, key }) {
  localStorage.removeItem(STATE + game);
  localStorage.removeItem(key);
}

function keepGame(game, state, local) {
  const number = 1 + Math.max(0, ...keptGames().map((one) => one.number ?? 0));
  const unknown = { game, version: 0, stamp: 0, planKey: "", keptAt: Date.now() };
  try {
    localStorage.setItem(STATE + game, JSON.stringify({ ...state, ...unknown }));
    localStorage.setItem(QUEUE + game, JSON.stringify({ ...local, number, sent: [] }));
  } catch {
    return null;
  }
  // Asks the browser not to clear its storage unasked.
  navigator.storage?.persist?.().catch(() => {});
  return `/phone/${game}/`;
}
