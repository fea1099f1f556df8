// allauth only tells the console when the browser refuses or the person cancels.
document.addEventListener("allauth.error", () => {
  document.getElementById("passkey-failed").hidden = false;
});
