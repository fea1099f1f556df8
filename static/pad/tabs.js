// Which of the table page's tabs is open, and its address.

export const tabInAddress = () => location.pathname.split("/")[3] || "table";

export function tabsOf(store, view) {
  function address(tab) {
    const table = `/${store.local.begin ? "phone" : "games"}/${store.game}/`;
    return tab === "table" ? table : `${table}${tab}/`;
  }

  /** A correction that has been begun waits on the table until it is saved or cancelled. */
  function open(tab, editor = view.editor?.changed ? view.editor : null) {
    // One step of history, so that Back leads from any tab to the table.
    const isAStep = view.tab === "table" && tab !== "table" && !history.state;
    if (isAStep) history.pushState(true, "", address(tab));
    else history.replaceState(history.state, "", address(tab));
    Object.assign(view, { tab, editor, trumpColours: null });
  }

  function finishCorrectionFirst() {
    open("table");
    view.notice = gettext("Save or cancel this correction first.");
  }

  return { address, open, finishCorrectionFirst };
}
