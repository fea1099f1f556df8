// Where extras.js plugs in. Only games that count extras load it.

export const plugin = {
  /** What a seat's play scores, given what its bid is worth. */
  worth: (_hand, _seat, forBid) => forBid,
  /** The seats with no result yet, in a game without bids. */
  toCount: (hand) => hand.order,
  /** The table's panel. `usual` draws it as it is without extras. */
  panel: (_game, _hand, _view, usual) => usual(),
  actions: () => ({}),
};
