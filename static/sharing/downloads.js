// On an iPhone's home screen, a download opens a preview with no way back. site.js loads this
// there, on pages that have one, and the file goes to the share sheet instead.

import { sendFile } from "./send-file.js";

export function shareInstead(links) {
  for (const link of links) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      sendFile(link, link.href);
    });
  }
}
