export const multiplier = ({ rules, number }) =>
  ({ blind: 2, "double-blind": 4 })[rules.blindness(number)] ?? 1;

export const announcement = ({ rules, number }) =>
  ({
    blind: gettext("Blind hand: bid before you look at your cards. Points × 2."),
    "double-blind": gettext("Double-blind hand: never look at your cards. Points × 4."),
  })[rules.blindness(number)];
