// Focuses, sets and reads fields.
const fieldsScript = (() => {
  const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

  /**
   * @param {Element} element
   * @returns {element is HTMLInputElement | HTMLTextAreaElement}
   */
  function hasValue(element) {
    return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  }

  /**
   * The element that takes the text: this one, the control of this label, or the only field inside.
   * @param {Element} element
   * @returns {HTMLElement}
   */
  function fieldOf(element) {
    const html = /** @type {HTMLElement} */ (element);
    if (element.matches("input, textarea, select") || html.isContentEditable) return html;
    if (element instanceof HTMLLabelElement && element.control) return element.control;
    const inside = (cdpReplay.shadowOf(element) ?? element).querySelectorAll("input, textarea, select, [contenteditable]");
    return inside.length === 1 ? /** @type {HTMLElement} */ (inside[0]) : html;
  }

  /** @param {HTMLElement} field */
  function kindOf(field) {
    if (field instanceof HTMLInputElement) return PICKED_TYPES.test(field.type) ? "picked" : "line";
    if (field instanceof HTMLTextAreaElement) return "area";
    if (field instanceof HTMLSelectElement) return "select";
    return field.isContentEditable ? "editor" : "other";
  }

  /** @param {HTMLElement} field */
  function textOf(field) {
    return hasValue(field) ? field.value : field.innerText;
  }

  /** @param {Element} element */
  function hasFocus(element) {
    const active = /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;
    const inEditor = active instanceof HTMLElement && active.isContentEditable && active.contains(element);
    return document.hasFocus() && active !== null && (element.contains(active) || Boolean(inEditor));
  }

  /**
   * @param {HTMLElement} field
   * @param {string} caret
   */
  function placeCaret(field, caret) {
    if (hasValue(field)) {
      field.select();
      if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
    } else if (field.isContentEditable) {
      getSelection()?.selectAllChildren(field);
      if (caret === "end") getSelection()?.collapseToEnd();
    }
  }

  /**
   * @param {Element} element
   * @param {string} caret `replace`, `end`, `keep`, or "" when no text is to be typed
   */
  function focus(element, caret) {
    const field = caret ? fieldOf(element) : /** @type {HTMLElement} */ (element);
    const had = hasFocus(field);
    if (!had) {
      cdpReplay.capture?.beforeFocus?.(field);
      field.focus({ preventScroll: true });
      if (field.contains(document.body)) window.focus(); // A Tab can take the focus out of the document.
    }
    const kind = kindOf(field);
    const isEmpty = !caret || !(kind === "editor" ? textOf(field).trim() : textOf(field));
    const isCaretLost = !had && hasValue(field) && caret === "keep";
    if (!isEmpty && kind !== "picked" && (caret !== "keep" || isCaretLost)) placeCaret(field, isCaretLost ? "end" : caret);
    // A mask that is waiting for its value shows its own characters and a row of slots.
    const isBlank = isEmpty || textOf(field).includes("__");
    const held = isEmpty || field.matches("[type=password]") ? "" : textOf(field).slice(0, 200);
    return { field, kind, isEmpty, isBlank, held, isFocused: hasFocus(field) };
  }

  /** @param {number} ref */
  function read(ref) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return null;
    const field = fieldOf(element);
    return { text: textOf(field), isFocused: hasFocus(field) };
  }

  /**
   * Wait for the focus to be in something that takes text, and place the caret there.
   * @param {string} caret
   * @param {number} limitMs
   */
  async function openedEditor(caret, limitMs) {
    const editor = () => {
      const element = cdpReplay.focused();
      return element instanceof HTMLElement && (hasValue(element) || element.isContentEditable) ? element : null;
    };
    // The focus moves with no change to wait for, and an editor may take its first key a frame after the focus.
    for (const deadline = performance.now() + limitMs; !editor() && performance.now() < deadline; ) await cdpReplay.wait.frame();
    await cdpReplay.wait.frame();
    const field = editor();
    if (!field) return null;
    placeCaret(field, caret);
    if (field.isContentEditable) await cdpReplay.wait.frame();
    return cdpReplay.refOf(field);
  }

  /** @param {Element} field */
  function announce(field) {
    field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /**
   * Set a date, time, colour or range. Their pickers belong to the browser and take no input from CDP.
   * @param {number} ref
   * @param {string} value
   */
  function pick(ref, value) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return null;
    const field = /** @type {HTMLInputElement} */ (fieldOf(element));
    const before = field.value;
    field.value = value;
    const taken = field.value;
    const isSame = field.type === "range" ? Number(taken) === Number(value) : taken.toLowerCase() === value.toLowerCase().replace(" ", "t");
    if (isSame) announce(field);
    else field.value = before;
    return { isSame, type: field.type, taken };
  }

  /** @param {string} text */
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  /**
   * The places of the labels that are this text: to the letter, else in any case, else but for a count.
   * @param {string[]} labels
   * @param {string} text
   * @param {boolean} mayCount a number in brackets after the text may be a count
   */
  function matching(labels, text, mayCount) {
    const uncounted = (/** @type {string} */ label) => tidy(label).replace(/ \(\d{1,3}\)$/, "").toLowerCase();
    const isNumbered = (/** @type {string} */ label) => / \(\d{1,3}\)$/.test(tidy(label));
    // A list that counts does so for each of its options. One number by itself may as well be a name.
    const stems = labels.filter(isNumbered).map(uncounted);
    const counts = stems.length > 1 && new Set(stems).size === stems.length;
    /** @type {((label: string) => boolean)[]} */
    const tests = [
      (label) => tidy(label) === tidy(text),
      (label) => tidy(label).toLowerCase() === tidy(text).toLowerCase(),
      (label) => mayCount && (counts || !isNumbered(text) || !isNumbered(label)) && uncounted(label) === uncounted(text),
    ];
    return tests.map((test) => labels.flatMap((label, at) => (test(label) ? [at] : []))).find((some) => some.length) ?? [];
  }

  /**
   * Choose options by their text or their value.
   * @param {number} ref
   * @param {{text: string, mayCount: boolean}[]} wanted `mayCount`: a number in brackets after the text may be a count
   * @param {"text" | "value" | "either" | "text first"} by
   * @param {boolean} apply false only says what would happen
   * @returns {OptionChoice}
   */
  function select(ref, wanted, by, apply) {
    const element = cdpReplay.elementOf(ref);
    const field = element && fieldOf(element);
    if (!(field instanceof HTMLSelectElement)) return { code: element ? "not_a_select" : "gone" };
    const options = [...field.options].filter((option) => !option.matches(":disabled"));
    /** @param {HTMLOptionElement} option */
    const named = (option) => ({ text: tidy(option.label), ...((by === "value" || by === "either") && { value: option.value }) });
    /** @type {HTMLOptionElement[]} */
    const chosen = [];
    for (const { text, mayCount } of wanted) {
      const byText = matching(options.map((option) => option.label), text, mayCount).map((at) => options[at]);
      const byValue = options.filter((option) => option.value === text);
      const found = { text: byText, value: byValue, either: [...byText, ...byValue], "text first": byText.length ? byText : byValue }[by];
      if (new Set(found.map((option) => option.value)).size !== 1) {
        return { code: found.length ? "several_options" : "no_option", text, offers: options.slice(0, 1000).map(named) };
      }
      chosen.push(found[0]);
    }
    if (chosen.length > 1 && !field.multiple) return { code: "takes_one" };
    const isSame = [...field.options].every((option) => option.selected === chosen.includes(option));
    if (apply) {
      for (const option of field.options) option.selected = chosen.includes(option);
      announce(field);
    }
    return { code: "offered", isSame, spellings: chosen.map((option) => [option.label, option.value].filter(Boolean)) };
  }

  /** @param {number} ref */
  function isChecked(ref) {
    const element = cdpReplay.elementOf(ref);
    const field = element && fieldOf(element);
    if (field instanceof HTMLInputElement) return field.checked;
    const state = element?.getAttribute("aria-checked") ?? element?.getAttribute("aria-pressed");
    return state ? state === "true" : null;
  }

  /**
   * Paste without touching the person's clipboard. Says whether the page left the inserting to the browser.
   * @param {number | null} ref null for whatever has the focus
   * @param {string} text
   */
  function paste(ref, text) {
    const element = ref === null ? cdpReplay.focused() : cdpReplay.elementOf(ref);
    if (!element) return false;
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
    return (ref === null ? element : fieldOf(element)).dispatchEvent(event);
  }

  const contents = () => JSON.stringify([cdpReplay.wait.changes(), ...cdpReplay.selectors.deep(document, "input, textarea").map((field) => hasValue(field) && field.type !== "password" && field.value)]);

  /** @param {number} ref */
  function fileInput(ref) {
    const element = cdpReplay.elementOf(ref);
    return element instanceof HTMLInputElement && element.type === "file" ? { multiple: element.multiple } : null;
  }

  return { focus, openedEditor, read, pick, matching, select, isChecked, paste, contents, fileInput, announce };
})();
cdpReplay.add("fields", fieldsScript);
