// Runs in the page's own world. The browser sends a `fetchLater` once its tab has closed, where nobody can see it or
// hold it back. Sent at once, it is a write like any other.

/** @param {boolean} isDryRun */
(isDryRun) => {
  const later = Reflect.get(globalThis, "fetchLater")?.bind(globalThis);
  if (!later) return;
  const send = fetch.bind(globalThis);
  /** @type {(input: RequestInfo, init?: RequestInit) => {activated: boolean}} */
  const fetchLater = (input, init) => {
    // One that the page can still take back, or that no gesture asked for, keeps its time unless it will be held.
    const { isActive, hasBeenActive } = navigator.userActivation;
    const isFinal = isActive && !init?.signal && !(input instanceof Request);
    if (!(isDryRun ? hasBeenActive : isFinal)) return later(input, init);
    send(input, { ...init, keepalive: true }).catch(() => {});
    return { activated: true };
  };
  Object.assign(globalThis, { fetchLater });
};
