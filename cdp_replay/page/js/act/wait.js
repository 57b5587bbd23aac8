// Waiting inside the page, by event: for a change, a frame, a text.
const waitScript = (() => {
  /** @type {Set<() => void>} */
  const waiting = new Set();
  const PAUSE_BETWEEN_READS_MS = 25;
  const LONGEST_SIGN = 60;
  let changes = 0;
  let changedAt = 0;
  /** A script that has left the document may still be running. */
  let hasLostNodes = false;

  /**
   * In a frame that is sandboxed without scripts, `setTimeout` never calls back.
   * @param {number} ms
   * @param {() => void} callback
   * @returns {() => void} cancels it
   */
  function after(ms, callback) {
    if (matchMedia("(scripting: none)").matches) {
      const signal = AbortSignal.timeout(Math.max(ms, 0));
      signal.addEventListener("abort", callback);
      return () => signal.removeEventListener("abort", callback);
    }
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>}
   */
  const sleep = (ms) => new Promise((resolve) => after(ms, resolve));

  function wake() {
    for (const waiter of [...waiting]) waiter();
  }

  cdpReplay.watch((records) => {
    hasLostNodes ||= records.some((record) => record.removedNodes.length > 0);
    changes++;
    changedAt = Date.now();
    wake();
  });
  for (const type of /** @type {const} */ (["readystatechange", "transitionend", "animationend", "scrollend"])) cdpReplay.listen(type, wake);

  /**
   * Resolves with whether `holds` came true in time. It is asked again after each change of the page.
   * @param {() => boolean} holds
   * @param {number} limitMs
   * @returns {boolean | Promise<boolean>}
   */
  function until(holds, limitMs) {
    if (holds()) return true;
    return new Promise((resolve) => {
      const finish = (/** @type {boolean} */ held) => {
        waiting.delete(check);
        cancel();
        resolve(held);
      };
      const check = () => holds() && finish(true);
      const cancel = after(limitMs, () => finish(holds()));
      waiting.add(check);
    });
  }

  /**
   * Some changes raise no event (a style sheet, an upgrade, a hover), so a caller keeps `limitMs` short.
   * @param {number} seen the count of changes at the caller's last look
   * @param {number} limitMs
   */
  function change(seen, limitMs) {
    const state = document.readyState;
    return until(() => changes !== seen || document.readyState !== state, limitMs);
  }

  /**
   * @param {number} sinceMs Unix time
   * @param {number} limitMs
   */
  function redraw(sinceMs, limitMs) {
    return until(() => changedAt >= Math.floor(sinceMs), limitMs);
  }

  /** @param {number} limitMs */
  function load(limitMs) {
    return until(() => document.readyState === "complete", limitMs);
  }

  /**
   * Until the document is parsed and has its style sheets. Its pictures may take much longer.
   * @param {number} limitMs
   */
  function styled(limitMs) {
    const hasSheets = () => {
      const due = [...document.querySelectorAll("link")].filter((link) => link.matches("[rel=stylesheet][href]:not([disabled])") && !link.sheet);
      // An element's `load` does not reach the window.
      for (const link of due) link.addEventListener("load", wake, { once: true });
      return !due.length;
    };
    return until(() => document.readyState === "complete" || (document.readyState === "interactive" && hasSheets()), limitMs);
  }

  /**
   * Until the page has drawn a frame and run what that frame scheduled.
   * @returns {Promise<void>}
   */
  function frame() {
    return new Promise((resolve) => {
      requestAnimationFrame(() => after(0, resolve));
      after(250, resolve); // A frame that is off screen draws nothing.
    });
  }

  /**
   * Resolves with whether nothing was animating. If something was, it first waits for that to end.
   * @param {number} limitMs
   */
  async function stillness(limitMs) {
    const ending = document.getAnimations().filter(({ effect }) => effect?.getComputedTiming().endTime !== Infinity);
    const running = ending.filter((animation) => animation.playState === "running");
    const limit = sleep(limitMs);
    await Promise.race([Promise.allSettled(running.map((animation) => animation.finished)), limit]);
    return running.length === 0;
  }

  const isAnimating = () => document.getAnimations().some((animation) => animation.playState === "running");

  /** Whether the document has loaded, and has nothing in it that could change it or lead on from it. */
  function isFinal() {
    const movers = "script:not([type*=json]), meta[http-equiv=refresh i], iframe, frame, object, embed, [onload], [onerror]";
    return document.readyState === "complete" && !hasLostNodes && !document.querySelector(movers) && !isAnimating();
  }

  /**
   * Whether the page has changed since an input, has then been quiet, and shows no sign of being at work.
   * @param {number} sinceMs Unix time
   * @param {number} quietMs
   */
  function isAtRest(sinceMs, quietMs) {
    if (changedAt < Math.floor(sinceMs) || Date.now() - changedAt < quietMs || isAnimating()) return false;
    const signs = cdpReplay.selectors.deep(document, "[aria-busy=true], progress, [role=progressbar], [class*=spinner i], [class*=loading i]");
    if (signs.some(cdpReplay.describe.isVisible)) return false;
    const works = cdpReplay.lexicon.phrases("message.loading", "message.sending");
    const lines = (document.body?.innerText ?? "").split("\n").map((line) => line.trim());
    return !lines.some((line) => line.length < LONGEST_SIGN && (/(…|\.\.\.)$/.test(line) || works.test(line)));
  }

  /** What a person can read in this document, shadow roots included. */
  function readable() {
    const parts = [document.body?.innerText ?? ""];
    for (const root of cdpReplay.roots().slice(1)) {
      for (const child of root.children) {
        if (child instanceof HTMLElement && child.checkVisibility()) parts.push(child.innerText);
      }
    }
    return parts.join(" ").replace(/\s+/g, " ");
  }

  /**
   * @param {string} pattern a regular expression
   * @param {number} limitMs
   */
  async function text(pattern, limitMs) {
    const expression = new RegExp(pattern, "i");
    const deadline = performance.now() + limitMs;
    for (let reads = 1; !expression.test(readable()); reads++) {
      if (performance.now() >= deadline) return false;
      await change(changes, Math.min(100, deadline - performance.now()));
      // Reading all the text is dear, so a page that never stops changing is not read at each change.
      if (reads > 3) await sleep(PAUSE_BETWEEN_READS_MS);
    }
    return true;
  }

  /**
   * @param {string} selector
   * @param {number} limitMs
   */
  function selector(selector, limitMs) {
    return until(() => cdpReplay.selectors.query(selector).some(cdpReplay.describe.isVisible), limitMs);
  }

  return { until, change, redraw, load, styled, frame, stillness, isFinal, isAtRest, text, selector, changes: () => changes, changedAt: () => changedAt };
})();
cdpReplay.add("wait", waitScript);
