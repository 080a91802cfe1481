// Calls to /api/v1 as the player whom this browser is signed in as.

import { _ } from "./words.js";

/** A refusal. `status` is 0 and `code` is "offline" when no answer came. */
export class Problem extends Error {
  constructor({ status, code, detail, errors = [] }) {
    // A form shows its own fields, so the API's names for them would only confuse.
    super(errors.map((error) => error.detail).join(" ") || detail);
    Object.assign(this, { status, code, errors });
  }

  /** Whether the same request may work in a moment. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

const csrf = document.querySelector('meta[name="csrf-token"]');

/** `path` lies under /api/v1, unless it starts with a slash or is a page's `next` address. */
export async function api(method, path, body, options) {
  const { pathname, search } = new URL(path, `${location.origin}/api/v1/`);
  let status = 0;
  let answer;
  try {
    const response = await fetch(pathname + search, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(15_000),
      ...options,
    });
    if (response.ok) return response.status === 204 ? null : await response.json();
    status = response.status;
    answer = await response.json();
  } catch {
    answer = { status, code: "offline", detail: _("The server cannot be reached. Try again.") };
  }
  throw new Problem(answer);
}

// Signing in, here or in another tab, replaces the token that the page came with.
function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? csrf.content;
}
