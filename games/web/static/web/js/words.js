// Translated text, from Django's catalog. `makemessages -d djangojs` finds `_` and `ngettext`.

const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_match, name) => values[name]);

export const _ = (text, values) => fill(django.gettext(text), values);

export const ngettext = (one, many, count, values) =>
  fill(django.ngettext(one, many, count), { count, ...values });

export const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format;
