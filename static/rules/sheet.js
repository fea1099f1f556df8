// The score sheet: the seats, the hands and the totals. An entry makes a new sheet.

/** All of a sheet that an entry can change, apart from its hands. */
export const TABLE = ["seats", "circle", "stopped", "paperTotals", "winner"];

export const isThere = ({ joins, leaves }, number) =>
  (joins ?? 1) <= number && number < (leaves ?? Infinity);

export class Sheet {
  #running;

  constructor(fields) {
    Object.assign(this, fields);
  }

  with(changes) {
    return new Sheet({ ...this, ...changes });
  }

  withHand(hand) {
    return this.with({ hands: Object.assign([...this.hands], { [hand.number - 1]: hand }) });
  }

  hand(number) {
    return this.hands[number - 1];
  }

  get names() {
    return this.seats.map(({ name }) => name);
  }

  /** The first hand that isn't complete, even if the game stopped there. */
  get openHand() {
    return this.hands.find((hand) => !hand.complete);
  }

  /** Whether a house rule has ended the game. A tie to play off keeps it going. */
  get ending() {
    const played = (this.openHand?.number ?? this.hands.length + 1) - 1;
    const says = (step) => this.rules.ask(step, this, played).includes(true);
    return says("ends") && !says("isTied");
  }

  /** The hand in play, until the game is over. */
  get current() {
    return this.stopped || this.paperTotals || this.ending ? undefined : this.openHand;
  }

  /** The number of the furthest hand that the table has come to. */
  get reached() {
    const started = this.hands.findLast((hand) => hand.started);
    return Math.max(started?.number ?? 0, this.openHand?.number ?? 0);
  }

  /** The totals by seat after each hand. */
  get runningTotals() {
    let totals = this.seats.map(({ startingPoints }) => startingPoints);
    this.#running ??= this.hands.map((hand) => {
      totals = totals.map((total, seat) => total + hand.points(seat));
      return totals;
    });
    return this.#running;
  }

  get totals() {
    return this.paperTotals ?? this.runningTotals.at(-1);
  }

  /** Whether a seat is placed by its total: all are, but latecomers whose hand never came. */
  contends(seat) {
    const last = this.current || this.paperTotals ? undefined : this.openHand?.number;
    return !(this.seats[seat].joins >= last);
  }

  /** The places as a table counts them: three teams come 1, 2 and 3. */
  get teamPlaces() {
    const { rules, circle } = this;
    const claims = this.seats.map((_, seat) => this.#claim(seat));
    const isAhead = (one, other) =>
      claims[one].map((n, i) => n - claims[other][i]).find(Boolean) > 0;
    const sideOf = (seat) => `${rules.teamOf(seat)}: ${claims[seat]}`;
    const sidesAhead = (seat) => new Set(circle.filter((one) => isAhead(one, seat)).map(sideOf));
    return this.seats.map((_, seat) => 1 + sidesAhead(seat).size);
  }

  /** What places a seat: being named the winner, then its total, then any house rule. */
  #claim(seat) {
    const { rules, winner, totals } = this;
    const named = rules.teamOf(seat).includes(winner);
    const claim = [1 + named, rules.pass("merit", totals[seat]), ...rules.ask("claim", this, seat)];
    return this.contends(seat) ? claim : claim.fill(0);
  }
}
