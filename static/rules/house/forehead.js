export const announcement = ({ rules, cards, number }) =>
  cards === 1 &&
  !rules.blindness(number) &&
  gettext("Forehead hand: hold your card up without looking at it.");
