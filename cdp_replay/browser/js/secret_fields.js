// Knows which fields hold a secret. Small, as it has to be there from the start to see a password being shown.
(() => {
  const SECRET_PURPOSE = /(^|\s)(cc-number|cc-csc|one-time-code|current-password|new-password)(\s|$)/i;
  /** @type {WeakSet<Node>} */
  const wasPassword = new WeakSet();
  /** @type {Set<string>} The ids and names of password fields, since "show" often swaps in a new element. */
  const passwordNames = new Set();

  /** @param {HTMLInputElement} field */
  function remember(field) {
    wasPassword.add(field);
    for (const name of [field.id, field.name]) if (name) passwordNames.add(name);
  }

  const observer = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue?.toLowerCase() === "password" && target instanceof HTMLInputElement) remember(target);
    }
  });
  observer.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  cdpReplay.onStop(() => observer.disconnect());

  cdpReplay.listen("focusin", (/** @type {FocusEvent} */ event) => {
    const root = /** @type {Node} */ (event.composedPath()[0]).getRootNode?.();
    if (!(root instanceof Document || root instanceof ShadowRoot)) return;
    for (const field of root.querySelectorAll("input[type=password]")) remember(/** @type {HTMLInputElement} */ (field));
  });

  /** @param {Element} element */
  function holdsSecret(element) {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
    return (
      element.type === "password" ||
      wasPassword.has(element) ||
      passwordNames.has(element.id) ||
      passwordNames.has(element.name) ||
      SECRET_PURPOSE.test(element.getAttribute("autocomplete") ?? "") ||
      /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"))
    );
  }

  cdpReplay.secretFields = { holdsSecret };
})();
