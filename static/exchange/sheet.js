// The sheet on an import's review: opens a tapped column, row or cell in place.

const dialog = document.getElementById("mender");
const box = document.querySelector(".marked");

async function open(address) {
  const reply = await fetch(address);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const form = page.getElementById("mend");
  if (!form) throw new Error("Logged out, or the file is gone");
  dialog.replaceChildren(form);
  if (!dialog.open) dialog.showModal();
  // A keyboard helps only with a cell. Elsewhere it would hide the buttons.
  const cell = form.querySelector("#cell");
  (cell ?? dialog).focus();
  cell?.select();
}

box?.addEventListener("click", (event) => {
  const link = event.target.closest("[data-mend]");
  if (!link) return;
  event.preventDefault();
  open(link.href).catch(() => location.assign(link.href));
});

dialog.addEventListener("click", (event) => {
  if (event.target !== dialog && !event.target.closest("[data-close]")) return;
  event.preventDefault();
  dialog.close();
});

// After a change, or "Show", the place in question is in the middle of the sheet's box.
function centre(mark, start, size, scroll) {
  const there = box?.querySelector(mark)?.getBoundingClientRect();
  if (!there) return;
  const frame = box.getBoundingClientRect();
  box[scroll] += there[start] - frame[start] - (frame[size] - there[size]) / 2;
}

centre("[data-down]", "top", "height", "scrollTop");
centre("[data-across]", "left", "width", "scrollLeft");
