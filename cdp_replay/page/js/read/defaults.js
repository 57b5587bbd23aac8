// What the fields of a form hold, so that one which nobody touches can be held against the demonstration.
const defaultsScript = (() => {
  const FIELDS = "select, textarea, input:is(:not([type]), [type=text], [type=email], [type=radio]:checked)";
  const TEXT_FIELDS = ":is(textarea, input:is(:not([type]), [type=text], [type=hidden], [type=number]))[name]";
  const ACCOUNT = ["user", "account", "profile", "avatar"].map((word) => `[class*=${word} i], [id*=${word} i], [aria-label*=${word} i], [href*=${word} i]`).join(", ");
  const SIGN_OUT = ["logout", "log_out", "signout", "sign_out", "sign-out"].map((word) => `[href*=${word} i], form[action*=${word} i]`).join(", ");
  const MOST_FIELDS = 200;
  /** @type {WeakMap<Element, string>} */
  const firstSeen = new WeakMap();
  /** @type {WeakMap<Element, boolean>} Whether a field was empty when it was first seen, and has not had the focus. */
  const isLeftEmpty = new WeakMap();

  /**
   * On a large page, to ask for three tags takes half as long as to ask for either kind of field.
   * @param {Element | Document} root
   */
  const controlsIn = (root) => /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...root.querySelectorAll("input, select, textarea")]);

  /** @param {Element | Document} root */
  function fieldsIn(root, controls = controlsIn(root)) {
    return controls.filter((each) => each.matches(FIELDS)).slice(0, MOST_FIELDS).filter((field) => !field.disabled);
  }

  /** @param {Element | Document} root */
  function textFieldsIn(root, controls = controlsIn(root)) {
    return /** @type {HTMLInputElement[]} */ (controls.filter((each) => each.matches(TEXT_FIELDS)).slice(0, MOST_FIELDS));
  }

  /** @param {HTMLInputElement | HTMLSelectElement} field */
  function valueOf(field) {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].flatMap((option) => (option.value ? [option.label] : [])).join(", ");
    return field.type === "radio" ? cdpReplay.aria.name(field) : field.value;
  }

  /** A field that opens on this month or this weekday will open on another. */
  function todaysWords() {
    const languages = [navigator.language, ...(/^[a-z]{2,3}(-[A-Z]{2})?$/.exec(document.documentElement.lang)?.slice(0, 1) ?? [])];
    const parts = /** @type {const} */ ([{ month: "long" }, { month: "short" }, { weekday: "long" }]);
    return languages.flatMap((language) => parts.flatMap((part) => wordsOf(new Date().toLocaleDateString(language, part))));
  }

  /** What the page's frame says of who is signed in. A field that holds it will hold another account's for that one. */
  function accountTexts() {
    const menus = [...document.querySelectorAll(`:is(header, nav, aside, [role=banner]):not(main *, form *) :is(${ACCOUNT})`)];
    const beside = [...document.querySelectorAll(SIGN_OUT)].flatMap((link) => link.closest("ul")?.parentElement ?? link.parentElement ?? []);
    const parts = [...menus, ...beside].slice(0, 20).filter((part) => !part.querySelector(`h1, ${FIELDS}`));
    return parts.map((part) => piecesOf(part).join(" ").replace(/\s+/g, " ")).filter((text) => text.length < 200);
  }

  /**
   * @param {Node} node
   * @returns {string[]}
   */
  const piecesOf = (node) => (node instanceof Text ? [node.data] : [...node.childNodes].flatMap(piecesOf));

  /**
   * A menu that has another of the field's choices too is a list, as of a bank's accounts, and names nobody.
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {string[]} texts
   */
  function namesTheAccount(field, texts) {
    const spaced = (/** @type {string} */ text) => ` ${text.match(/[\p{L}\p{N}]+/gu)?.join(" ")} `;
    const isSaid = (/** @type {string} */ value) => value.length > 2 && texts.some((text) => spaced(text).includes(spaced(value)));
    if (!isSaid(valueOf(field))) return false;
    const radios = field.type === "radio" ? [...document.getElementsByName(field.name)].map((radio) => cdpReplay.aria.name(radio)) : [];
    const choices = field instanceof HTMLSelectElement ? [...field.options].map((option) => option.label) : radios;
    return choices.filter(isSaid).length < 2;
  }

  /** @param {string} text */
  const wordsOf = (text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];

  /**
   * @param {(HTMLInputElement | HTMLSelectElement)[]} fields
   * @returns {FormField[]}
   */
  function described(fields) {
    return fields.map((field) => {
      const group = field.type === "radio" ? field.name : cdpReplay.aria.name(field, { values: false });
      const isChoice = field instanceof HTMLSelectElement || field.type === "radio";
      return { label: (group || field.name).slice(0, 80), name: field.name, value: valueOf(field).trim().slice(0, 400), isChoice };
    });
  }

  let isNoted = false;

  /** Call it before each gesture takes effect. It searches the whole page, so only once for the running script. */
  function note() {
    if (isNoted) return;
    isNoted = true;
    queueMicrotask(() => (isNoted = false));
    const controls = controlsIn(document);
    for (const field of fieldsIn(document, controls)) if (!firstSeen.has(field)) firstSeen.set(field, valueOf(field));
    for (const field of textFieldsIn(document, controls)) {
      isLeftEmpty.set(field, (isLeftEmpty.get(field) ?? !field.value) && field !== document.activeElement);
    }
  }

  /** @param {Element} control */
  function formOf(control) {
    /** @type {Element | null} */
    let form = /** @type {HTMLButtonElement} */ (control).form ?? control.closest(`form, ${cdpReplay.LIKELY_DIALOG}`);
    for (let around = control.parentElement; !form && around; around = around.parentElement) {
      if (fieldsIn(around).length) form = around;
    }
    return form ?? control;
  }

  /**
   * The names of the fields that this control would send, and that the page has filled in by itself.
   * @param {Element} control
   */
  function derived(control) {
    note();
    return textFieldsIn(formOf(control)).flatMap((field) => (field.value && isLeftEmpty.get(field) ? [field.name] : []));
  }

  /** @param {string[]} names */
  function areFilled(names) {
    const fields = textFieldsIn(document);
    return fields.every(({ name }) => !names.includes(name) || fields.some((field) => field.name === name && field.value));
  }

  /**
   * The fields that this control would send, and that have held one value since they were first seen.
   * @param {Element} control
   */
  function untouched(control) {
    note();
    const kept = fieldsIn(formOf(control)).filter((field) => valueOf(field) && firstSeen.get(field) === valueOf(field));
    const shown = kept.filter((field) => field instanceof HTMLSelectElement || field.type === "radio" || field.checkVisibility());
    const today = shown.length ? todaysWords() : [];
    const account = shown.length ? accountTexts() : [];
    const others = shown.filter((field) => !namesTheAccount(field, account));
    return described(others).filter(({ label, value }) => label && !wordsOf(value).some((word) => today.includes(word)));
  }

  const all = () => described(fieldsIn(document));

  return { note, untouched, derived, areFilled, all };
})();
cdpReplay.add("defaults", defaultsScript);
