// Whether a page still holds what was entered in it, so that a click which is tried again would send the same.
const entriesScript = (() => {
  const FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea, [aria-checked], [contenteditable]";
  /** @type {string[] | null} */
  let remembered = null;
  /** The fields that have failed their checks since the last press or submission. @type {WeakSet<EventTarget>} */
  let objected = new WeakSet();

  /** @param {Element} field */
  function valueOf(field) {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.value);
    if (field instanceof HTMLInputElement && /^(checkbox|radio)$/.test(field.type)) return [field.value, field.checked];
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
    return [field.ariaChecked, field.textContent];
  }

  /** By name and value, not by element, as a page may draw its form anew. */
  function read() {
    const roots = cdpReplay.roots();
    const fields = roots.flatMap((root) => [...root.querySelectorAll(FIELDS)]);
    return fields.map((field) => JSON.stringify([field.getAttribute("name"), valueOf(field)]));
  }

  function remember() {
    remembered ??= read();
  }

  /** A field that has been added since, such as a search box in an error's panel, takes nothing away. */
  function areKept() {
    const now = read();
    let next = 0;
    for (const entry of now) if (entry === remembered?.[next]) next++;
    return next === remembered?.length;
  }

  /** @param {number} ref */
  function of(ref) {
    const field = cdpReplay.elementOf(ref);
    return field && JSON.stringify(valueOf(field instanceof HTMLLabelElement ? (field.control ?? field) : field));
  }

  /** The browser does not submit a form that fails its checks. It puts the focus in the first field at fault. */
  function isHeldBack() {
    const field = /** @type {HTMLInputElement | null} */ (cdpReplay.focused());
    return Boolean(field?.form && !field.form.noValidate && objected.has(field) && !field.validity.valid);
  }

  cdpReplay.listen("invalid", (event) => objected.add(event.composedPath()[0] ?? window));
  for (const type of /** @type {const} */ (["pointerdown", "keydown", "submit"])) cdpReplay.listen(type, () => (objected = new WeakSet()));

  return { remember, areKept, of, isHeldBack };
})();
cdpReplay.add("entries", entriesScript);
