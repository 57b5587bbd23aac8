// Runs in the page's own world. The browser sends a `fetchLater` once its tab has closed, where nobody can see it or
// hold it back. Sent at once, it is a write like any other. One that the page can still take back must keep its time,
// so it is only told of, to core/deferred.js, until a replay asks for it.

/** @param {boolean} isDryRun */
(isDryRun) => {
  const later = Reflect.get(globalThis, "fetchLater")?.bind(globalThis);
  if (!later) return;
  const send = fetch.bind(globalThis);
  /** @param {object} news */
  const tell = (news) => dispatchEvent(new CustomEvent("cdp-replay-deferred", { detail: JSON.stringify(news) }));

  /** @type {(input: RequestInfo, init?: RequestInit) => {activated: boolean}} */
  const keepItsTime = (input, init) => {
    const copy = new Request(input instanceof Request ? input.clone() : input, init);
    const sooner = new AbortController();
    const signal = AbortSignal.any([sooner.signal, copy.signal]);
    const result = later(input, { ...init, signal });
    const id = Math.random().toString(36);
    const body = typeof init?.body === "string" || init?.body instanceof URLSearchParams ? String(init.body) : "";
    tell({ id, method: copy.method, url: copy.url, body, at: Date.now() / 1000 });
    signal.addEventListener("abort", () => result.activated || tell({ id }));
    const sendNow = () => {
      if (result.activated) return;
      sooner.abort();
      send(copy, { keepalive: true, signal: null }).catch(() => {});
    };
    addEventListener("cdp-replay-send-deferred", sendNow, { signal });
    return {
      get activated() {
        return sooner.signal.aborted || result.activated;
      },
    };
  };

  /** @type {(input: RequestInfo, init?: RequestInit) => {activated: boolean}} */
  const fetchLater = (input, init) => {
    // One that no gesture asked for is the page's own affair, unless it will be held.
    const { isActive, hasBeenActive } = navigator.userActivation;
    if (!(isDryRun ? hasBeenActive : isActive)) return later(input, init);
    if (!isDryRun && (init?.signal || input instanceof Request)) return keepItsTime(input, init);
    send(input, { ...init, keepalive: true }).catch(() => {});
    return { activated: true };
  };
  Object.assign(globalThis, { fetchLater });
};
