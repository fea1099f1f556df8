// The server drew the page's menus, and chose its scripts, by the rules of that moment.

import { same } from "../rules/values.js";

/** Return what loads the page again once the rules have changed. Every tap is in storage already. */
export function followTheRules(store, view) {
  const drawnBy = store.base.plan;
  const { newRules, step } = history.state ?? {};
  if (newRules) {
    view.notice = gettext("The rules are changed, from the first hand on.");
    history.replaceState(step, "");
  }
  let isLoading = false;
  return () => {
    const { plan } = store.base;
    const differ =
      (plan.rulesChanged || drawnBy.rulesChanged) && !same(plan.stored, drawnBy.stored);
    if (!differ || isLoading || view.editor?.changed) return;
    isLoading = true;
    history.replaceState({ newRules: true, step: history.state }, "");
    location.reload();
  };
}
