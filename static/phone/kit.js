// The leagues and their players, from the set-up page that the service worker keeps.

const kitOn = (page) => JSON.parse(page.getElementById("kit")?.textContent ?? "null");

export const ownKit = kitOn(document);

/** With no id, the account's casual games. Undefined if the phone doesn't know the league. */
export async function leagueInKit(id) {
  const kept = !ownKit && (await globalThis.caches?.match("/phone/new/", { ignoreVary: true }));
  const kit = kept
    ? kitOn(new DOMParser().parseFromString(await kept.text(), "text/html"))
    : ownKit;
  return kit?.leagues.find((league) => !id || league.id === id);
}
