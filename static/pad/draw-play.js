// The current hand: its players, and the keypad for whatever comes next.

import { h } from "../lib/dom.js";
import {
  anyway,
  buttonRow,
  confirmButton,
  key,
  keypad,
  numberKeys,
  wordKeys,
} from "./draw-keypad.js";
import { seats } from "./draw-seats.js";
import { fill, shortName } from "./words.js";

export function play(game) {
  const hand = game.current;
  const announcement = hand.announcement && h("p.announcement", {}, hand.announcement);
  if (hand.toBid.length) return [announcement, ...bidding(game, hand)];
  if (game.mode === "missed") return [announcement, ...whoMissed(game, hand)];
  if (game.proposed) return [announcement, ...confirming(game, hand)];
  return [announcement, ...(game.mode === "winners" ? winners : counting)(game, hand)];
}

function balance({ totalBid: bids, cards, toBid, order }) {
  if (toBid.length === order.length) return gettext("No bids yet.");
  const tricks = fill(ngettext("%(count)s trick", "%(count)s tricks", cards), { count: cards });
  let said = gettext("Bids total %(bids)s for %(tricks)s.");
  if (toBid.length) said = gettext("Bids total %(bids)s so far, for %(tricks)s.");
  else if (bids > cards) said = gettext("Bids total %(bids)s for %(tricks)s: %(off)s too many.");
  else if (bids < cards) said = gettext("Bids total %(bids)s for %(tricks)s: %(off)s too few.");
  return fill(said, { bids, tricks, off: Math.abs(bids - cards) });
}

const tricksLeft = (left) =>
  fill(ngettext("%(left)s trick left.", "%(left)s tricks left.", left), { left });

function bidding(game, hand) {
  const [seat] = hand.toBid;
  const name = game.names[seat];
  const { barred } = hand;
  const bids = Object.keys(barred).map(Number);
  const prompt = {
    title: fill(gettext("%(name)s bids"), { name }),
    hint: balance(hand),
    aside: [],
  };
  for (const bid of bids) {
    prompt.hint += ` ${fill(gettext("%(name)s can’t bid %(bid)s."), { name, bid })}`;
    const which = bids.length > 1 ? fill(gettext("Record %(bid)s anyway"), { bid }) : undefined;
    prompt.aside.push(anyway(["count", bid, true], which));
  }
  const keys = numberKeys(hand, "count", (count) => {
    const note = barred[count];
    return { classes: { hooked: note }, disabled: Boolean(note), note };
  });
  return [seats(game, hand, { asked: { what: "bids", seat } }), keypad(prompt, keys)];
}

function counting(game, hand) {
  const [seat] = hand.toCount;
  const left = Math.max(hand.tricksLeft, 0);
  const prompt = {
    title: fill(gettext("%(name)s took"), { name: game.names[seat] }),
    hint: `${balance(hand)} ${tricksLeft(left)}`,
  };
  const keys = numberKeys(hand, "count", (count) => {
    const made = hand.filled({ tricks: { [seat]: count } }).made(seat);
    return {
      classes: { made },
      disabled: !hand.possibleCounts.includes(count),
      note: made && gettext("made it"),
    };
  });
  return [seats(game, hand, { asked: { what: "tricks", seat } }), keypad(prompt, keys)];
}

const tappedResults = (what) => what === "tricks";

function confirming(game, hand) {
  const prompt = {
    title: fill(gettext("Check hand %(hand)s"), { hand: hand.number }),
    hint: `${balance(hand)} ${gettext("Tap a number to change it.")}`,
  };
  const fixed = game.mode === "counts" ? undefined : tappedResults;
  if (fixed) prompt.hint = balance(hand);
  return [
    seats(game, hand.filled({ tricks: game.proposed }), { fixed, scoring: true }),
    keypad(prompt, confirmButton(["confirm"], gettext("Score the hand"))),
  ];
}

function playerKeys(game, hand, action, look) {
  return wordKeys(
    hand.order.map((seat) => {
      const { note, ...attributes } = look(seat);
      const name = h("bdi", {}, shortName(game, "key", seat));
      return key([action, seat], { "data-seat": seat, ...attributes }, name, note);
    }),
  );
}

function whoMissed(game, hand) {
  const shown = hand.filled({ tricks: game.proposed });
  const fits = shown.tricksFit;
  const prompt = { title: gettext("Who missed?"), hint: balance(hand) };
  if (!fits && !game.taps.length) prompt.hint += ` ${gettext("Someone must have missed.")}`;
  if (!fits && game.taps.length) {
    prompt.hint += ` ${gettext("Someone else must have missed too.")}`;
    prompt.aside = anyway(["confirm", true]);
  }
  const keys = playerKeys(game, hand, "miss", (seat) => {
    const missed = game.taps.includes(seat);
    return { "aria-pressed": `${missed}`, note: missed && gettext("missed") };
  });
  return [
    seats(game, shown, { fixed: tappedResults, scoring: fits }),
    keypad(prompt, keys, buttonRow(confirmButton(["confirm"], gettext("Score the hand"), !fits))),
  ];
}

function winners(game, hand) {
  const tricks = game.tricksWon;
  const played = hand.trickWinners.length;
  const prompt = {
    title: fill(gettext("Who won trick %(trick)s?"), { trick: played + 1 }),
    hint: `${balance(hand)} ${tricksLeft(hand.cards - played)}`,
    aside:
      hand.cards - played <= hand.mayBeLost &&
      anyway(["confirm"], gettext("The rest went to nobody")),
  };
  const keys = playerKeys(game, hand, "tap", (seat) => ({
    note: fill(gettext("%(won)s of %(bid)s"), { won: tricks[seat], bid: hand.bids[seat] }),
  }));
  return [seats(game, hand.filled({ tricks }), { fixed: tappedResults }), keypad(prompt, keys)];
}
