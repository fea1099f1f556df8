// Makes a known name one tap, as a typo would make a new player.

const chips = document.getElementById("names-to-tap");
const field = document.getElementById("id_name");

function markChosen() {
  for (const chip of chips.children) {
    chip.setAttribute("aria-pressed", chip.textContent === field.value);
  }
}

if (chips) {
  chips.hidden = false;
  chips.addEventListener("click", ({ target }) => {
    field.value = target.closest("button")?.textContent ?? field.value;
    markChosen();
  });
  field.addEventListener("input", markChosen);
}
