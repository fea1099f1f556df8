// Leaving the pad. With no server, that would swap a working pad for the browser's error page.

const SLOW_MS = 3000;
// The pages that alone.js can stand in for.
const STAND_INS = ["deal", "join", "leave", "totals", "end", "delete", "again"];

/** Follow a link or send a button's form, or let the phone stand in. Returns whether it did. */
export async function leaveBy(control, { store, sync, standIn }) {
  const { form } = control;
  const url = form?.action ?? control.href;
  const page = url.split(`/games/${store.game}/`)[1]?.slice(0, -1);
  const hasStandIn = STAND_INS.includes(page);

  const serverHasAll = () => {
    if (store.isVisitors) return page === undefined;
    if (!hasStandIn) return sync.flush();
    if (sync.trouble || form?.method === "get") return false;
    return Promise.race([sync.flush(), new Promise((done) => setTimeout(done, SLOW_MS, false))]);
  };
  // The home page is kept, if anything is.
  const isKept = control.matches(".back") && navigator.serviceWorker?.controller;
  if (await serverHasAll()) form ? form.submit() : location.assign(url);
  else if (isKept) location.assign("/");
  else return hasStandIn && standIn(page);
  return true;
}
