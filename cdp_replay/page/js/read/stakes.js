// What a press would stand for, read before it is made: the control that acts, its question and the form around it.
const stakesScript = (() => {
  const { aria, reading, selectors } = cdpReplay;
  const PRESSED = `${reading.BUTTON}, input:is([type=submit], [type=button], [type=image], [type=reset])`;
  const CHANGES_BY_ITSELF = new RegExp(cdpReplay.lexicon.pattern("request.tokens", "request.hidden_state"), "i");
  const MOST_FIELDS = 2000;

  function focused() {
    const element = cdpReplay.focused();
    return element && !element.matches("body, iframe") ? element : null;
  }

  /** @typedef {Element & Partial<Pick<HTMLInputElement, "type" | "name" | "value" | "checked" | "form"> & Pick<HTMLSelectElement, "selectedOptions">>} Field */

  /**
   * @param {Field} control
   * @returns {Field[] | null} those of its form
   */
  const fieldsOf = (control) => (control.form ? [...control.form.elements] : null);

  /**
   * The control that acts: Enter in a field presses its form's default button, and a label presses its control.
   * @param {Element} element
   * @param {boolean} submits
   * @returns {Element}
   */
  function subjectOf(element, submits) {
    const meant = cdpReplay.describe.interactiveAncestor(element);
    if (meant instanceof HTMLLabelElement && meant.control) return meant.control;
    if (!submits || meant.matches(PRESSED)) return meant;
    return reading.defaultButton(meant) ?? meant;
  }

  /**
   * All that a wordless control says of itself, such as `icon-trash`.
   * @param {Element} element
   */
  function iconOf(element) {
    const { classes, test_id } = cdpReplay.describe.alone(element).target;
    return [element.querySelector("[title]")?.getAttribute("title"), classes, test_id].filter(Boolean).join(" ");
  }

  /** @param {Element} element */
  function questionOf(element) {
    const dialog = reading.ancestry(element).find((at) => at.matches(cdpReplay.LIKELY_DIALOG));
    const heading = [...document.querySelectorAll("h1")].findLast((h1) => h1.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
    const parts = dialog ? [dialog] : [heading, heading?.parentElement?.querySelector("h1 ~ p, h1 ~ * p")];
    /** @param {Element} part */
    const said = (part) => reading.cells(part, { limit: 12, skip: (at) => at.matches(PRESSED) });
    const cells = parts.flatMap((part) => (part ? said(part) : []));
    return { question: cells.map((cell) => cell.text).join(" "), inDialog: Boolean(dialog) };
  }

  /**
   * @param {number | null} ref null for whatever has the focus
   * @param {boolean} submits the input is Enter
   */
  function of(ref, submits) {
    const element = ref === null ? focused() : cdpReplay.elementOf(ref);
    if (!element) return null;
    const subject = subjectOf(element, submits);
    const { name, text, record: cells } = cdpReplay.describe.signature(subject);
    const isLink = subject.matches("a[href]:not([href^='#'], [href^=javascript], [onclick], [role=button], [data-method], [data-turbo-method])");
    const isChoice = subject.matches("select, input:is([type=checkbox], [type=radio]), [role=checkbox], [role=radio], [role=option]");
    const isField = !isChoice && subject.matches(reading.TEXT_FIELD);
    /** @type {"link" | "choice" | "field" | "button"} */
    const kind = isLink ? "link" : isChoice ? "choice" : isField ? "field" : "button";
    const place = [cdpReplay.context.within(subject), cdpReplay.describe.hrefOf(subject)];
    return { name: name || text || iconOf(subject), record: cells, kind, place, ...questionOf(subject), amounts: cdpReplay.terms.near(subject), entered: entered(subject) };
  }

  /**
   * What the control would send, less secrets and the hidden values that differ each time the form is loaded.
   * @param {Element} control
   */
  function entered(control) {
    /** @type {Field[]} */
    const fields = fieldsOf(control) ?? selectors.deep(document, reading.FIELD);
    return fields.slice(0, MOST_FIELDS).flatMap((field) => {
      if (!field.matches(reading.FIELD) || field.matches(PRESSED) || field.type === "password" || cdpReplay.secretFields?.holdsSecret(field)) return [];
      if (field.type === "checkbox" || field.type === "radio") return field.checked ? [field.value ?? ""] : [];
      if (field.type === "hidden") return /^(?!.*\d{9})[\w .-]{1,20}$/.test(field.value ?? "") && !CHANGES_BY_ITSELF.test(field.name ?? "") ? [field.value ?? ""] : [];
      const values = field.selectedOptions ? [...field.selectedOptions].map((option) => option.label) : [field.value ?? field.textContent];
      return values.map((value) => aria.squash(String(value))).filter(Boolean);
    });
  }

  /** The fields that hold only digits, among which a card's would be. */
  function numberFields() {
    const fields = /** @type {HTMLInputElement[]} */ (selectors.deep(document, "input")).filter((field) => /^[\d -]{3,24}$/.test(field.value));
    return fields.filter(reading.isVisible).slice(0, 100).map((field) => ({ labels: [aria.name(field), field.name, field.autocomplete], value: field.value }));
  }

  return { of, numberFields };
})();
cdpReplay.add("stakes", stakesScript);
