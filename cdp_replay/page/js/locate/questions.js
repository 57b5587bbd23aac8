// What a program asks of a locator's elements, and what it sets in them by script.
const locateQuestionsScript = (() => {
  const { locate, aria } = cdpReplay;
  const MOST_LISTED = 10;
  const UNTYPED = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;
  let isMuted = false;

  /**
   * A label stands for its control, and so does the text in one.
   * @param {Element} element
   */
  function controlOf(element) {
    if (element.matches("a, button, input, select, textarea, [role], [contenteditable]")) return element;
    return element.closest("label")?.control ?? element;
  }

  /**
   * Text replaces the whole of an editor, so a part stands for it only if that has all its text.
   * @param {Element} element
   */
  function editorOr(element) {
    let outer = element;
    while (outer instanceof HTMLElement && outer.isContentEditable && outer.parentElement?.isContentEditable) outer = outer.parentElement;
    return !element.matches("input, select, textarea") && aria.squash(outer.textContent) === aria.squash(element.textContent) ? outer : element;
  }

  /** @param {Element} element */
  function takesText(element) {
    if (element instanceof HTMLInputElement) return !UNTYPED.test(element.type);
    return element instanceof HTMLTextAreaElement || aria.isEditor(element);
  }

  /** @param {Element} element */
  function valueOf(element) {
    return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement ? element.value : null;
  }

  /** @param {Element} element */
  function boxOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.getClientRects().length ? [x, y, width, height] : null;
  }

  /** @param {Element} element */
  function aimAt(element) {
    return {
      ref: cdpReplay.refOf(element),
      signature: cdpReplay.describe.signature(element),
      fingerprint: cdpReplay.describe.element(element),
      box: boxOf(element),
      takesText: takesText(element),
      isSecret: cdpReplay.secretFields.holdsSecret(element),
      isDisabled: locate.isDisabled(element),
      isChecked: locate.isChecked(controlOf(element)),
    };
  }

  /** @type {Record<string, (element: Element, detail: string) => unknown>} */
  const QUESTIONS = {
    ref: (element) => cdpReplay.refOf(element),
    aim: aimAt,
    control: (element) => aimAt(controlOf(element)),
    field: (element) => aimAt(editorOr(controlOf(element))),
    inner_text: (element) => (element instanceof HTMLElement ? element.innerText : element.textContent),
    text_content: (element) => element.textContent,
    inner_html: (element) => element.innerHTML,
    attribute: (element, name) => element.getAttribute(name),
    value: (element) => valueOf(controlOf(element)),
    text: (element) => locate.textOf(element),
    held(element, attribute) {
      const isSecret = /^(value)?$/i.test(attribute) && cdpReplay.secretFields.holdsSecret(controlOf(element));
      return [attribute ? element.getAttribute(attribute) : valueOf(controlOf(element)), isSecret];
    },
    attached: () => true,
    focused: (element) => /** @type {Document} */ (element.getRootNode()).activeElement === element,
    empty: (element) => !(element.matches("input, textarea") ? valueOf(element) : element.textContent?.trim()),
    visible: (element) => locate.isVisible(element),
    disabled: (element) => locate.isDisabled(controlOf(element)),
    editable: (element) => !locate.isDisabled(controlOf(element)) && !controlOf(element).matches("[readonly], [aria-readonly=true]"),
    checked: (element) => locate.isChecked(controlOf(element)),
    box: boxOf,
    revealed_box(element) {
      /** @type {Element & {scrollIntoViewIfNeeded?: () => void}} */ (element).scrollIntoViewIfNeeded?.();
      return locate.isVisible(element) ? boxOf(element) : null;
    },
    focus(element) {
      cdpReplay.capture?.beforeFocus?.(element);
      /** @type {HTMLElement} */ (element).focus();
    },
    blur: (element) => /** @type {HTMLElement} */ (element).blur(),
  };

  /** @param {Element} element */
  function listed(element) {
    const brief = /** @type {NonNullable<ReturnType<typeof cdpReplay.ready.brief>>} */ (cdpReplay.ready.brief(element));
    const name = brief.name || (takesText(element) ? "" : aria.squash(locate.textOf(element)).slice(0, 60));
    return { element: { ...brief, name }, record: cdpReplay.describe.signature(element).record };
  }

  /**
   * Finding and asking are one call, so the answer is of the element that matches at that moment.
   * @param {LocatorPart[]} parts
   * @param {string} question empty only counts
   * @param {string} detail
   * @param {boolean} ofAll otherwise several matches are listed, and none is asked
   */
  function look(parts, question, detail, ofAll) {
    const found = locate.follow(parts);
    const areTooMany = found.length > 1 && !ofAll;
    return {
      count: found.length,
      answers: areTooMany || !question ? [] : found.map((element) => QUESTIONS[question](element, detail) ?? null),
      listed: areTooMany ? found.slice(0, MOST_LISTED).map(listed) : [],
      changes: cdpReplay.wait.changes(),
      isLoaded: document.readyState === "complete",
    };
  }

  /**
   * @param {number} ref
   * @param {{by: "value" | "label" | "index", text: string}[]} wanted a value that no option has is taken as a label
   * @param {boolean} apply false only says what would happen
   * @returns {OptionChoice}
   */
  function choose(ref, wanted, apply) {
    const field = cdpReplay.elementOf(ref);
    if (!(field instanceof HTMLSelectElement)) return { code: field ? "not_a_select" : "gone" };
    const options = [...field.options].filter((option) => !option.matches(":disabled"));
    /** @type {HTMLOptionElement[]} */
    const chosen = [];
    for (const { by, text } of wanted) {
      const byKey = options.filter((option) => (by === "index" ? String(option.index) === text : by === "value" && option.value === text));
      const found = byKey.length || by === "index" ? byKey : options.filter((option) => aria.squash(option.label) === aria.squash(text));
      if (new Set(found.map((option) => option.value)).size !== 1) {
        const offers = options.slice(0, 1000).map((option) => ({ text: aria.squash(option.label), value: option.value }));
        return { code: found.length ? "several_options" : "no_option", text, offers };
      }
      chosen.push(found[0]);
    }
    if (chosen.length > 1 && !field.multiple) return { code: "takes_one" };
    const isSame = [...field.options].every((option) => option.selected === chosen.includes(option));
    if (apply) {
      field.selectedIndex = -1;
      for (const option of chosen) option.selected = true;
      cdpReplay.fields.announce(field);
    }
    return { code: "offered", isSame, spellings: options.filter((option) => chosen.includes(option)).map((option) => [option.label, option.value]) };
  }

  /**
   * Files that are on no disk, or none at all, which CDP cannot give.
   * @param {HTMLInputElement} field
   * @param {{name: string, mimeType: string, base64: string}[]} files
   */
  function giveFiles(field, files) {
    const transfer = new DataTransfer();
    for (const { name, mimeType, base64 } of files) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name, { type: mimeType }));
    }
    field.files = transfer.files;
    cdpReplay.fields.announce(field);
  }

  /** What the field with the focus holds, if that is a secret one. */
  function focusedSecret() {
    const element = cdpReplay.focused();
    return element && cdpReplay.secretFields.holdsSecret(element) ? valueOf(element) : null;
  }

  /** @param {boolean} wholly with its pictures and frames, and not only its markup and deferred scripts */
  function hasLoaded(wholly) {
    const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    return document.readyState === "complete" || (!wholly && document.readyState === "interactive" && timing?.domContentLoadedEventEnd !== 0);
  }

  /** @param {number} ref */
  function placement(ref) {
    const frame = cdpReplay.elementOf(ref);
    return frame instanceof HTMLElement ? cdpReplay.frames.placement(frame) : null;
  }

  const title = () => document.title;
  const content = () => (document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "") + (document.documentElement?.outerHTML ?? "");

  // What a page sends as it is left can get past every interception, so one whose writes are held is not told.
  const hush = (/** @type {Event} */ event) => isMuted && event.stopImmediatePropagation();
  for (const type of ["pagehide", "visibilitychange", "freeze"]) addEventListener(type, hush, true);
  addEventListener("pageshow", (event) => isMuted && event.persisted && location.reload(), true);

  /** @param {boolean} mutes */
  function muteParting(mutes) {
    isMuted = mutes;
    if (mutes) addEventListener("unload", hush, true); // Only now, as a listener for it keeps a page out of the cache.
  }

  return { look, choose, giveFiles, focusedSecret, hasLoaded, placement, title, content, muteParting };
})();
cdpReplay.add("locate", locateQuestionsScript);
