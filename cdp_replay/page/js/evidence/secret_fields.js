// Knows which fields hold a secret. Small, as it has to be there from the start to see a password being shown.
const secretFieldsScript = (() => {
  const SECRET_PURPOSE = /(^|\s)(cc-number|cc-csc|one-time-code|current-password)(\s|$)/i;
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

  cdpReplay.listen("focusin", (event) => {
    const root = /** @type {Node} */ (event.composedPath()[0]).getRootNode?.();
    if (!(root instanceof Document || root instanceof ShadowRoot)) return;
    for (const field of root.querySelectorAll("input[type=password]")) remember(/** @type {HTMLInputElement} */ (field));
  });

  /**
   * Lists and pickers say `new-password` only to keep the browser's autofill away.
   * @param {Element} field
   */
  function takesNewPassword(field) {
    const suggests = field.matches("[list], [type=search], [aria-autocomplete], [aria-haspopup], [role=searchbox]");
    return field.matches("[autocomplete~=new-password i]") && !suggests && !field.closest("[role=combobox]");
  }

  /** @param {Element} element */
  function holdsSecret(element) {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
    return (
      element.type === "password" ||
      wasPassword.has(element) ||
      passwordNames.has(element.id) ||
      passwordNames.has(element.name) ||
      SECRET_PURPOSE.test(element.getAttribute("autocomplete") ?? "") ||
      takesNewPassword(element) ||
      /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"))
    );
  }

  /**
   * What goes into such a field is a secret even if nobody declared it, as when a person takes over a sign-in.
   * @param {Event} event
   */
  function report(event) {
    const [field] = event.composedPath();
    const isOneKey = event instanceof InputEvent && (event.data?.length ?? 0) < 2;
    if (!isOneKey && field instanceof HTMLInputElement && holdsSecret(field)) cdpReplay.send({ secret: field.value });
  }
  cdpReplay.listen("input", report);
  cdpReplay.listen("change", report);

  return { holdsSecret, takesNewPassword };
})();
cdpReplay.add("secretFields", secretFieldsScript);
