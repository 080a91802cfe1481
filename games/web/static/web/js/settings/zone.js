// The list of time zones comes from the browser, which offers its own after a journey.

import { $, el } from "../dom.js";
import { _ } from "../words.js";

const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
const spoken = (zone) => zone.replaceAll("_", " ");

function fillZones() {
  const select = $("#zone");
  if (select.length) return;
  const chosen = select.dataset.chosen || here;
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), chosen, here])].sort();
  select.append(...zones.map((zone) => el("option", { value: zone, selected: zone === chosen }, spoken(zone))));
  const offer = $("#use-this-zone");
  offer.hidden = chosen === here;
  offer.textContent = _("Use this browser’s: %(zone)s", { zone: spoken(here) });
  offer.onclick = () => {
    select.value = here;
    select.form.requestSubmit();
  };
}

fillZones();
addEventListener("redrawn", fillZones);
