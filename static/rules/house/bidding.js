export const bidsInTurn = (rules) => rules.bidding !== "together";

export const biddingOrder = (order, rules) =>
  rules.bidding === "dealer-first" ? [...order.slice(-1), ...order.slice(0, -1)] : order;

export const reminder = ({ rules }) =>
  rules.bids && !bidsInTurn(rules) && gettext("Everyone shows their bid at once.");
