// What a home-made drop-down shows as its present choice, which is often all the name that it has.
const pickersScript = (() => {
  const { aria, reading } = cdpReplay;
  const PICKER = "[role=combobox], [aria-haspopup=listbox]";
  const CHOICE = "option, [role=option], [role^=menuitem], [data-value], [class*=dropdown-item]";
  const ONE_OF_SEVERAL = "li, [class*=multi i], [class*=chip i], [class*=tag i], [class*=token i]";
  const LARGEST_WIDGET = 600;

  /**
   * @param {Element} element
   * @param {string} label its name, or else its text
   * @returns {string} the part of `label` that is the choice; empty if this is no picker, or if its name lasts
   */
  function choiceShown(element, label) {
    if (!label || element.matches("select, textarea") || element.closest(CHOICE)?.matches(":not([data-value])")) return "";
    if (element instanceof HTMLInputElement) return element.readOnly && element.placeholder === label && element.closest(PICKER) ? label : "";
    const own = aria.squash(element instanceof HTMLElement ? element.innerText : "").replace(/(?<![\s×✕▾▼⌄])[\s×✕▾▼⌄]+$/, "").replace(/^[×✕]\s*/, "");
    const says = (/** @type {string} */ text) => text !== "" && label.toLowerCase().includes(text.toLowerCase());
    const widget = reading.ancestry(element).slice(0, 4).filter((part) => !part.getElementsByTagName("*")[LARGEST_WIDGET]);
    if (!element.matches(reading.CONTROL) && widget.slice(0, 2).some((part) => part.matches(ONE_OF_SEVERAL))) return "";
    const holder = element.matches(reading.CONTROL) ? [element] : widget;
    if (says(own) && holder.some((part) => part.matches(PICKER))) return own;
    if (element.matches("a[href]:not([href^='#'], [href^=javascript]), [type=submit]")) return "";
    for (const [depth, part] of widget.entries()) {
      const others = [...part.querySelectorAll(reading.CONTROL)].filter((other) => !other.contains(element) && reading.isVisible(other));
      // A search box of its own may stand beside the choice. Any other control belongs to the form around the widget.
      if (others.some((other) => !other.matches(`input, select, ${CHOICE}, [class*=clear i]`))) break;
      if (depth < 3 && says(own) && !element.matches(reading.CONTROL) && part.querySelector("input[role=combobox]")) return own;
      const offered = [...part.querySelectorAll(CHOICE)].filter((choice) =>
        choice instanceof HTMLOptionElement ? choice.selected && isStoodInFor(choice) : !choice.contains(element) && !reading.isVisible(choice),
      );
      const choice = offered.map((each) => aria.squash(each.textContent)).find((text) => text && (label === text || label.endsWith(`: ${text}`) || own === text));
      if (choice && says(choice)) return choice;
    }
    return "";
  }

  /** @param {HTMLOptionElement} option */
  function isStoodInFor(option) {
    const select = option.closest("select");
    return select !== null && (!reading.isVisible(select) || select.offsetWidth < 4 || select.matches("[aria-hidden=true]"));
  }

  return { choiceShown };
})();
cdpReplay.add("describe", pickersScript);
