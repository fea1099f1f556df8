// The rules in words. templates/games/parts/rules_summary.html draws the same.

import { h } from "../lib/dom.js";
import { same } from "../rules/values.js";
import { ladder } from "./draw-frame.js";
import { fill } from "./words.js";

export function rulesSummary(plan, sizes) {
  const listed = ngettext("%(hands)s hand: %(sizes)s", "%(hands)s hands: %(sizes)s", sizes.length);
  const again = gettext("%(sizes)s, again and again");
  const asDealt = fill(plan.endless ? again : listed, {
    hands: sizes.length,
    sizes: sizes.join(", "),
  });
  return [
    h("p", {}, h("b", {}, (same(sizes, plan.sizes) && plan.headline) || asDealt)),
    h("div.felt", {}, ladder(sizes, 0)),
    h(
      "ul.sentences",
      {},
      plan.sentences.map((sentence) => h("li", {}, sentence)),
    ),
  ];
}
