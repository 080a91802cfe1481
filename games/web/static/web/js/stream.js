// A server-sent event stream that stays open through locked phones and lost networks.
// EventSource will not do: it hides heartbeats, so a dead connection looks like a quiet one.

const SILENCE_MS = 45_000;
const LONGEST_WAIT_MS = 8000;

/**
 * Calls `on[name](data)` for each event ("message" if unnamed), `on.state(isOpen)` as the stream
 * opens or breaks, and `on.refused()` if the server will not have us. `lastId()` is where to
 * resume. Returns a function that reconnects now.
 */
export function follow(path, on, { lastId, whileHidden = false } = {}) {
  let attempt, timer;
  let failures = 0;

  function stop() {
    clearTimeout(timer);
    attempt?.abort();
  }

  function connectIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function broke() {
    stop();
    on.state?.(false);
    const wait = navigator.onLine ? 400 * 2 ** failures++ : Infinity;
    connectIn(Math.min(wait, LONGEST_WAIT_MS) * (0.75 + Math.random() / 2));
  }

  async function connect() {
    stop();
    // Browsers allow six connections to a host, which forgotten tabs would use up.
    if (document.hidden && !whileHidden) return;
    const { signal } = (attempt = new AbortController());
    connectIn(SILENCE_MS);
    try {
      const headers = lastId ? { "Last-Event-ID": lastId() } : {};
      const response = await fetch(`/api/v1/${path}?pings=true`, { headers, signal });
      if ([401, 403, 404].includes(response.status)) {
        stop();
        return on.refused?.();
      }
      if (response.ok) {
        on.state?.(true);
        await read(response.body, (name, data) => {
          failures = 0;
          connectIn(SILENCE_MS);
          if (data) on[name]?.(JSON.parse(data));
        });
      }
    } catch {
      // The network failed, or a newer attempt took over.
    }
    if (!signal.aborted) broke();
  }

  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || !whileHidden) connect();
  });
  addEventListener("online", connect);
  addEventListener("offline", broke);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  connect();
  return connect;
}

async function read(body, deliver) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const lines = block.split("\n");
      const field = (name) => lines.find((line) => line.startsWith(name))?.slice(name.length).trim();
      // Queued, so that a handler's own error is reported and not taken for the network's.
      queueMicrotask(() => deliver(field("event:") ?? "message", field("data:")));
    }
  }
}
