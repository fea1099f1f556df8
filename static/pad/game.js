// The game as this phone sees it: the server's last state with the queue laid over it.
//
// The rules live on the server, which sends them as a plan. Here we only take turns, subtract and
// look up. A gesture changes cells, each [hand number, what, key, value].

import { handsDue, runOn, targetReached } from "./course.js";
import { plugin } from "./plugin.js";

export const MISSED = "missed";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const without = (order, given) => order.filter((seat) => given[seat] == null);

export class Hand {
  constructor(plan, number, written = {}) {
    const { noZero, runs } = written;
    Object.assign(this, plan.hands[number - 1], { plan, number, noZero, runs });
    for (const what of ["bids", "tricks", "notes", "adjustments", "extras", "winners"]) {
      this[what] = { ...written[what] };
    }
  }

  /** A copy with more bids or results. */
  with({ bids, tricks }) {
    const written = { bids: { ...this.bids, ...bids }, tricks: { ...this.tricks, ...tricks } };
    return new Hand(this.plan, this.number, { ...this, ...written });
  }

  get trump() {
    return this.notes.trump ?? this.fixedTrump;
  }

  get toBid() {
    return this.plan.hasBids ? without(this.order, this.bids) : [];
  }

  get toCount() {
    return this.plan.hasBids ? without(this.order, this.tricks) : plugin.toCount(this);
  }

  get complete() {
    return this.toCount.length === 0 && this.toBid.length === 0;
  }

  /** Who won each trick so far, where the table notes that. */
  get trickWinners() {
    return Object.values(this.winners).filter((seat) => seat !== null);
  }

  won(seat) {
    return this.trickWinners.filter((winner) => winner === seat).length;
  }

  get totalBid() {
    return sum(this.order.map((seat) => this.bids[seat] ?? 0));
  }

  get missers() {
    return this.order.filter((seat) => this.tricks[seat] === MISSED);
  }

  get tricksLeft() {
    return this.cards - sum(this.order.map((seat) => this.tricks[seat]).filter(Number.isInteger));
  }

  /** The bid that the hook denies the next bidder, if any. */
  get forbidden() {
    const rest = this.cards - this.totalBid;
    return this.hook && this.toBid.length === 1 && rest >= 0 ? rest : null;
  }

  get breaksHook() {
    return this.hook && this.toBid.length === 0 && this.totalBid === this.cards;
  }

  /** Whether a seat has used up its zero bids, and the hook leaves it another. */
  deniesZero(seat) {
    const othersBid = this.totalBid > (this.bids[seat] ?? 0);
    const onlyZero = this.hook && this.cards === 1 && seat === this.order.at(-1) && !othersBid;
    return Boolean(this.noZero?.includes(seat)) && !onlyZero;
  }

  get overZeroLimit() {
    return this.order.filter((seat) => this.bids[seat] === 0 && this.deniesZero(seat));
  }

  /** Whether the tricks that are left can go to those who missed or haven't been asked. */
  get tricksFit() {
    const left = this.tricksLeft;
    const counts = Array.from({ length: Math.max(left + 1, 0) }, (_, count) => count);
    let reachable = counts.slice(0, 1);
    for (const seat of this.missers) {
      const before = reachable;
      const took = (total, earlier) => total >= earlier && total - earlier !== this.bids[seat];
      reachable = counts.filter((total) => before.some((earlier) => took(total, earlier)));
    }
    return this.toCount.length ? reachable.length > 0 : reachable.includes(left);
  }

  /** The results that needn't be asked for: the last one, or all once no trick is left. */
  get filledIn() {
    const left = Math.max(this.tricksLeft, 0);
    if (this.toBid.length || this.missers.length || (this.toCount.length > 1 && left)) return {};
    return Object.fromEntries(this.toCount.map((seat) => [seat, left]));
  }

  team(seat) {
    return this.plan.teams?.[seat] ?? [seat];
  }

  /** What a seat bid and took, with its partners, as [bid, tricks]; null until all is known. */
  contract(seat) {
    const side = this.team(seat).filter((member) => this.order.includes(member));
    if (this.tricks[seat] == null || without(side, this.tricks).length) return null;
    const bid = sum(side.map((member) => this.bids[member]));
    if (this.tricks[seat] === MISSED) return [bid, Number(bid === 0)];
    return [bid, Math.min(sum(side.map((member) => this.tricks[member])), this.cards)];
  }

  made(seat) {
    const contract = this.contract(seat);
    return contract !== null && contract[0] === contract[1];
  }

  adjusted(seat) {
    const given = Object.values(this.adjustments);
    return sum(given.map((one) => (this.team(seat).includes(one?.seat) ? one.points : 0)));
  }

  /** How many bids in a row a seat has made with this one. Misses count below zero. */
  run(seat) {
    const before = this.runs[seat];
    return this.made(seat) ? Math.max(before, 0) + 1 : Math.min(before, 0) - 1;
  }

  /** What a seat's play scores: nothing until the hand is complete. */
  worth(seat) {
    const [bid, tricks] = this.contract(seat) ?? [];
    return this.added(seat, this.plan.tables[this.table]?.[bid]?.[tricks] ?? 0);
  }

  /** What extras and streaks add to `forBid`. */
  added(seat, forBid = 0) {
    if (!this.complete || !this.order.includes(seat)) return 0;
    const { streak } = this.plan;
    const earned = streak && { [streak.length]: streak.made, [-streak.length]: streak.missed };
    return plugin.worth(this, seat, forBid) + (earned?.[this.run(seat)] ?? 0);
  }

  points(seat) {
    return this.worth(seat) + this.adjusted(seat);
  }
}

export class Game {
  constructor(base, local) {
    const { plan } = base;
    const deal = () => plan.hands.map((_, index) => new Hand(plan, index + 1, base.hands[index]));
    const [saved, queued] = [deal(), deal()];
    for (const [number, what, key, value] of local.queue.flatMap(({ cells }) => cells)) {
      if (queued[number - 1]) queued[number - 1][what][key] = value;
    }
    runOn(saved, plan);
    runOn(queued, plan);
    const hands = base.stopped ? queued.slice(0, plan.dealt) : handsDue(queued, plan);
    const open = hands.find((hand) => !hand.complete);
    const over = base.stopped || (open && targetReached(hands.slice(0, open.number - 1), plan));
    Object.assign(this, { base, local, plan, names: plan.names, saved, hands, open });
    this.current = over ? undefined : open;
  }

  /** The number of the furthest hand that the table has come to. */
  get reached() {
    const open = this.open?.number ?? this.hands.length;
    const started = this.hands.findLast((hand) =>
      hand.order.some((seat) => hand.bids[seat] != null),
    );
    return Math.max(open, started?.number ?? 0);
  }

  /** The server's total, moved by what is still queued. */
  total(seat) {
    const scored = (hands) => sum(hands.map((hand) => hand.points(seat)));
    return this.base.totals[seat] + scored(this.hands) - scored(this.saved);
  }

  /** A seat's place once the game is over. A latecomer whose hand never came is last. */
  place(seat) {
    const { plan, hands, base } = this;
    const claim = (one) => {
      if (plan.joins[one] >= this.open?.number && !base.fromPaper) return [0, 0, 0];
      const named = hands[0].team(one).includes(base.winner);
      const made = hands.filter((hand) => hand.complete && hand.made(one)).length;
      const total = plan.lowestWins ? -this.total(one) : this.total(one);
      return [1 + named, total, plan.tieBreak === "most-made" ? made : 0];
    };
    const own = claim(seat);
    const isAhead = (other) =>
      claim(other)
        .map((n, i) => n - own[i])
        .find(Boolean) > 0;
    return 1 + new Set(plan.circle.filter(isAhead).map((one) => hands[0].team(one)[0])).size;
  }

  /** How the current hand's results are entered. One that was begun by counts ends that way. */
  get mode() {
    const mode = this.tableMode;
    const begun = this.current && this.current.toCount.length < this.current.order.length;
    return begun ? "counts" : mode;
  }

  get tableMode() {
    const mode = this.local.mode ?? this.base.mode;
    return mode === MISSED && !this.plan.takesMissed ? "counts" : mode;
  }

  get tapsKey() {
    return `${this.mode}:${this.current?.number}`;
  }

  /** The seats tapped so far as missing their bid. */
  get taps() {
    const hand = this.current;
    if (!hand || hand.toBid.length || this.mode !== MISSED) return [];
    return (this.local.taps[this.tapsKey] ?? []).filter((seat) => hand.order.includes(seat));
  }

  /** Whether one of those taps is the last thing that the scorer did. */
  get tappedLast() {
    const { tappedAfter, done } = this.local;
    return this.taps.length > 0 && (!tappedAfter || tappedAfter === done.at(-1)?.id);
  }

  /** The results that confirming would add, or null while there is more to ask. */
  get proposed() {
    const { current: hand, taps } = this;
    if (!hand || hand.toBid.length) return null;
    const each = (result) => Object.fromEntries(hand.order.map((seat) => [seat, result(seat)]));
    if (this.mode === "winners") {
      return hand.trickWinners.length < hand.cards ? null : each((seat) => hand.won(seat));
    }
    if (this.mode === MISSED) {
      const results = each((seat) => (taps.includes(seat) ? MISSED : hand.bids[seat]));
      const shown = hand.with({ tricks: results });
      // With one miss, its count follows from the rest.
      if (taps.length === 1 && shown.tricksFit) results[taps[0]] = shown.tricksLeft;
      return results;
    }
    return Object.keys(hand.filledIn).length ? hand.filledIn : null;
  }
}
