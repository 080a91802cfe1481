// The buttons of web/share.html.

import { $, $$, toast } from "./dom.js";
import { _ } from "./words.js";

for (const box of $$(".share")) {
  const field = $("input", box);
  field.onfocus = () => field.select();
  $("[data-copy]", box).onclick = () => {
    field.select();
    // Browsers withhold navigator.clipboard over plain HTTP, as on a local network.
    if (document.execCommand("copy")) toast(_("Link copied."), "success");
    else toast(_("The link is selected. Copy it from there."));
  };
  const share = $("[data-share]", box);
  share.hidden = !navigator.share;
  // It rejects when the player closes the sheet.
  share.onclick = () => navigator.share({ url: field.value }).catch(() => null);
}
