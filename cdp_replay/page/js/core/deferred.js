// Our end of ../deferred.js, which runs in the page's own world.
const deferredScript = (() => {
  /** @param {Event} event */
  function pass(event) {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (typeof detail === "string") cdpReplay.send({ deferred: detail });
  }
  addEventListener("cdp-replay-deferred", pass);
  cdpReplay.onStop(() => removeEventListener("cdp-replay-deferred", pass));

  return { send: () => void dispatchEvent(new Event("cdp-replay-send-deferred")) };
})();
cdpReplay.add("deferred", deferredScript);
