// What every page does.

const DOUBLE_SUBMIT_MS = 2000;

// An impatient second tap on "Deal" or "Play again" would start two games.
let lastSubmit = { form: null, at: 0 };
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === lastSubmit.form && event.timeStamp - lastSubmit.at < DOUBLE_SUBMIT_MS) {
    event.preventDefault();
  } else {
    lastSubmit = { form: event.target, at: event.timeStamp };
  }
});
