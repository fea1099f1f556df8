// Settling a refusal. Until the scorer does, the refused gesture and all behind it stay queued.

import { sheetAfter } from "./game.js";
import { correction, remember } from "./moves.js";

const PLAY = ["bids", "tricks"];
export const isUndo = ({ entries }) => entries[0].kind === "undo";

/** Nothing behind a refusal has been taken, so a gesture and its undoing can both be left out. */
export function cancelUndone(local) {
  const refused = local.queue[0].id;
  const queued = new Set(local.queue.map(({ id }) => id));
  const pairs = local.queue.filter((one) => isUndo(one) && queued.has(one.entries[0].entries[0]));
  const gone = new Set(pairs.flatMap(({ id, entries }) => [id, entries[0].entries[0]]));
  local.queue = local.queue.filter(({ id }) => !gone.has(id));
  if (gone.has(refused)) local.refusal = null;
}

/** The first gestures in the queue that are bids and results of the refused hand. */
function refusedPlay({ queue }) {
  const number = queue[0].cells[0]?.[0];
  const isPlay = (one) =>
    !isUndo(one) && one.cells.every(([hand, what]) => hand === number && PLAY.includes(what));
  const end = queue.findIndex((one) => !isPlay(one));
  return end < 0 ? queue : queue.slice(0, end);
}

/** Set what this phone has against what the sheet has: { hand, mine, rows: [what, key, both] }. */
export function clash(base, local) {
  const [first] = local.queue;
  const comparable = ["bid", "tricks", "hand", "trump", "trick"].includes(first.entries[0].kind);
  if (local.refusal.code !== "conflict" || !comparable) return null;
  const number = first.cells[0][0];
  const sheet = sheetAfter(base, []);
  const hand = sheet.hand(number);
  if (!hand) return null;
  const gestures = refusedPlay(local).length ? refusedPlay(local) : [first];
  const mine = { bids: {}, tricks: {}, notes: {}, winners: {} };
  for (const [, what, key, value] of gestures.flatMap(({ cells }) => cells))
    mine[what][key] = value;
  const rows = Object.keys(mine)
    .flatMap((what) => Object.keys(mine[what]).map((key) => [what, key]))
    .map(([what, key]) => ({ what, key, theirs: hand[what][key], ours: mine[what][key] }))
    .filter(({ theirs, ours }) => theirs != null && theirs !== ours);
  return { sheet, hand, gestures, mine, rows };
}

/** Overwrite the sheet's values with this phone's. */
function useMine(base, local) {
  const { sheet, hand, gestures, mine } = clash(base, local);
  if (!refusedPlay(local).length) resend(base, local, { correct: true });
  else replace(local, gestures, correction(sheet, hand.number, mine, wasForced(gestures)));
}

/** Give way where the two differ, and keep what only this phone has. */
function keepTheirs(base, local) {
  const { sheet, hand, gestures, mine } = clash(base, local);
  const blanks = (what) => Object.entries(mine[what]).filter(([seat]) => hand[what][seat] == null);
  const rest = Object.fromEntries(PLAY.map((what) => [what, Object.fromEntries(blanks(what))]));
  const any = PLAY.some((what) => blanks(what).length);
  replace(local, gestures, any && correction(sheet, hand.number, rest, wasForced(gestures)));
}

function resend(_base, local, flags = {}) {
  for (const entry of local.queue[0].entries) Object.assign(entry, flags);
  local.refusal = null;
}

function drop(_base, local) {
  replace(local, local.queue.slice(0, 1), null);
}

function dropAll(_base, local) {
  replace(local, local.queue, null);
}

/** Free the pad, so that what the refused entries need can be entered before them. */
function setAside(base, local) {
  local.aside = [...local.queue, ...local.aside];
  dropAll(base, local);
}

function takeUp(_base, local) {
  local.queue.push(...local.aside);
  for (const one of local.aside.splice(0)) if (!isUndo(one)) remember(local, one);
}

export const choices = { useMine, keepTheirs, resend, drop, dropAll, setAside, takeUp };

const wasForced = (gestures) => gestures.some(({ entries }) => entries[0].force === true);

function replace(local, gestures, instead) {
  const gone = new Set(gestures.map(({ id }) => id));
  const behind = local.queue.filter(({ id }) => !gone.has(id));
  local.queue = instead ? [instead, ...behind] : behind;
  local.refusal = null;
  const queued = new Set([...gone, ...behind.map(({ id }) => id)]);
  local.done = local.done.filter(({ id }) => !queued.has(id));
  for (const one of local.queue) if (!isUndo(one)) remember(local, one);
}
