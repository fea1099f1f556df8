// Buttons that copy, print, or open the phone's share sheet. Each shows only where it can work.

const actions = {
  async copy(button) {
    const field = button.closest("[data-shareable]").querySelector("textarea");
    field.select();
    // Plain HTTP has no clipboard API.
    const copied = navigator.clipboard?.writeText(field.value).then(() => true, copySelection);
    if (await (copied ?? copySelection())) button.textContent = `✓ ${gettext("Copied")}`;
  },
  send: (button) => navigator.share({ url: button.value }),
  async sendPicture(button) {
    const picture = await (await fetch(button.value)).blob();
    await navigator.share({ files: [png([picture], button.value.split("/").at(-1))] });
  },
  print: () => print(),
};

const copySelection = () => document.execCommand("copy");
const png = (parts, name) => new File(parts, name, { type: "image/png" });
const possible = {
  send: Boolean(navigator.share),
  sendPicture: Boolean(navigator.canShare?.({ files: [png([], "result.png")] })),
};

for (const button of document.querySelectorAll("[data-share]")) {
  const { share } = button.dataset;
  button.hidden = possible[share] === false;
  button.addEventListener("click", async () => {
    try {
      await actions[share](button);
    } catch (error) {
      if (error.name !== "AbortError") button.textContent = gettext("That didn’t work. Try again");
    }
  });
}
