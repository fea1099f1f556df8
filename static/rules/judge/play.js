// Judges bids and results.

import { playOf } from "../entries.js";
import { refuseIf } from "../errors.js";
import * as checks from "./checks.js";

function judgeWholeHand(sheet, entry) {
  // A list may lack the seats that joined later, since it may have been queued before they did.
  const shortest = Math.max(-1, ...(sheet.hand(entry.hand)?.order ?? [])) + 1;
  const { bids, tricks, old_bids: oldBids, old_tricks: oldTricks } = entry;
  for (const { length } of [bids, tricks, oldBids, oldTricks].filter(Boolean)) {
    refuseIf(length < shortest || length > sheet.seats.length, "invalid");
  }
  refuseIf(
    [...bids, ...tricks].every((one) => one === null),
    "invalid",
  );
  return judgePlay(sheet, entry);
}

function judgePlay(sheet, entry) {
  const hand = findHand(sheet, entry.hand);
  const play = playOf(entry);
  const news = (part) =>
    Object.keys(play[part])
      .map(Number)
      .filter((seat) => {
        const [standing, seen] = [hand[part][seat], entry[`old_${part}`]];
        const correct = entry.correct && (!seen || seen[seat] === standing);
        return checks.isNews(standing, play[part][seat], { correct });
      });
  const [bids, tricks] = [news("bids"), news("tricks")];
  if (!bids.length && !tricks.length) return false;
  const bidders = bids.filter((seat) => !(seat in hand.bids));
  const takers = tricks.filter((seat) => !(seat in hand.tricks));
  if (bidders.length || takers.length) {
    checks.checkPlaying(sheet);
    checkTurn(sheet, hand, bidders, takers);
  }
  const after = hand.filled(play);
  checks.checkCounts(after);
  checks.checkRules(hand, after, entry);
}

function judgeTrick(sheet, entry) {
  const hand = findHand(sheet, entry.hand);
  checks.checkRange(entry.number, 1, hand.cards);
  if (!checks.isNews(hand.winners[entry.number - 1], entry.seat, entry)) return false;
  if (!hand.complete) checks.checkPlaying(sheet);
  checkTurn(sheet, hand, [], [entry.seat]);
  refuseIf(entry.number > hand.trickWinners.length + 1, "out-of-turn");
}

function findHand(sheet, number) {
  refuseIf(!sheet.rules.bids, "invalid");
  return checks.findHandInPlay(sheet, number);
}

function checkTurn(sheet, hand, bidders, takers) {
  refuseIf(sheet.current?.number < hand.number, "out-of-turn");
  for (const seat of [...bidders, ...takers].sort((a, b) => a - b)) {
    checks.checkInHand(sheet, hand, seat);
  }
  const { toBid, dealer, rules } = hand;
  const anyOrder = dealer === null || rules.ask("bidsInTurn", rules).includes(false);
  const inOrder = anyOrder || toBid.slice(0, bidders.length).every((one) => bidders.includes(one));
  refuseIf(!inOrder || (takers.length && bidders.length < toBid.length), "out-of-turn");
}

export const JUDGES = {
  bid: judgePlay,
  tricks: judgePlay,
  hand: judgeWholeHand,
  trick: judgeTrick,
};
