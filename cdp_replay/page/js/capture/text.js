// Runs of typing. Both what was entered and what the field then held are kept: with a mask, only the first replays.
const captureTextScript = (() => {
  const { capture } = cdpReplay;
  const SECRET_COMPLETIONS = { password: /current-password/, code: /one-time-code/, card: /cc-(number|csc)/ };
  const FEWEST_BOXES = 4;
  const MOST_OPENING_KEYS = 40;
  /** What a cell's value can begin with. Another sign is a shortcut, even if the box that it opens shows it. */
  const FIRST_CHARACTER = /^[\p{L}\p{N}=+.,-]$/u;

  /**
   * `native` is the value that the browser's own editing left, and null while an edit has not reached the field.
   * @type {{
   *   gesture: Gesture, element: Element, typed: string[], composing: number, native: string | null,
   *   boxes: boolean, timer: number,
   * } | null}
   */
  let run = null;
  /** @type {WeakSet<Element>} */
  const passwords = new WeakSet();
  /** @type {Set<string>} */
  const passwordNames = new Set();
  /** @type {WeakMap<Element, Gesture[]>} */
  const runsOf = new WeakMap();
  /** @type {{event: ClipboardEvent, gesture: Gesture, others: string, isNative: boolean} | null} */
  let pasting = null;
  /** @type {Event | null} */
  let announced = null;
  /** @type {{element: Element, state: {at: number, before: string, caret: string}} | null} */
  let atKey = null;
  /** @type {Event | null} */
  let released = null;
  /** @type {{element: Element | null, by: "page" | "driver"} | null} */
  let focusMove = null;

  /**
   * @param {Element} element
   * @returns {element is HTMLInputElement | HTMLTextAreaElement}
   */
  const isField = (element) => capture.controlOf(element) === "field";
  /** @param {Element} element */
  const valueOf = (element) => (isField(element) ? element.value : "");
  /** @param {string} text */
  const letters = (text) => [...new Intl.Segmenter().segment(text)].map((part) => part.segment);

  /** A password that "Show" has turned into a text field is still a password. */
  function notePasswords(/** @type {Event} */ event) {
    const root = /** @type {ParentNode} */ (capture.targetOf(event)?.getRootNode() ?? document);
    for (const input of root.querySelectorAll("input[type=password]")) {
      if (passwords.has(input)) continue;
      passwords.add(input);
      for (const name of namesOf(input)) passwordNames.add(name);
    }
  }

  /**
   * What a field shares with the one that "Show" puts in its place. A numbered id passes to any field.
   * @param {Element} field
   */
  function namesOf(field) {
    const marks = [field.id, field.getAttribute("name") ?? ""].filter((mark) => !/\d/.test(mark));
    return [cdpReplay.aria.name(field, { values: false }), ...marks].filter(Boolean);
  }
  capture.on("pointerdown", notePasswords);
  capture.on("keydown", notePasswords);
  cdpReplay.watch((changes) => {
    for (const { attributeName, target } of changes) {
      if (attributeName !== "type" || /** @type {HTMLInputElement} */ (target).type !== "password") continue;
      passwords.add(/** @type {Element} */ (target));
      for (const gesture of runsOf.get(/** @type {Element} */ (target)) ?? []) {
        capture.emit(Object.assign(gesture, { secrecy: "password" }));
      }
    }
  });

  /** @param {Element} element */
  function secrecyOf(element) {
    const completion = element.getAttribute("autocomplete") ?? "";
    const [declared] = Object.entries(SECRET_COMPLETIONS).find(([, words]) => words.test(completion)) ?? [];
    const dotted = !["", "none"].includes(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
    const standsIn = passwordNames.size > 0 && namesOf(element).some((name) => passwordNames.has(name));
    const isPassword = dotted || standsIn || passwords.has(element) || cdpReplay.secretFields.takesNewPassword(element);
    return declared ?? (isPassword ? "password" : "");
  }

  /**
   * Whether it stands in a row of fields like a code's.
   * @param {Element} box
   * @param {string} selector what its fellows are
   */
  function isInRowOf(box, selector) {
    const row = capture.chain(box).slice(0, 4).at(-1) ?? box;
    return box.matches(selector) && row.querySelectorAll(selector).length >= FEWEST_BOXES;
  }

  /** @param {Element} element */
  function caretIn(element) {
    if (isField(element)) {
      const { value, selectionStart, selectionEnd } = element;
      // Email and number fields do not tell where their caret is.
      if (selectionStart === null || selectionEnd === null) return !value || String(getSelection()) === value ? "all" : "end";
      if (selectionEnd - selectionStart === value.length) return "all";
      return selectionStart === value.length ? "end" : "inside";
    }
    const selection = /** @type {Partial<Document>} */ (element.getRootNode()).getSelection?.() ?? getSelection();
    if (!(element instanceof HTMLElement && element.isContentEditable) || !selection?.rangeCount) return "inside";
    const range = selection.getRangeAt(0);
    const [ahead, behind] = [new Range(), new Range()];
    ahead.selectNodeContents(element);
    behind.selectNodeContents(element);
    ahead.setEnd(range.startContainer, range.startOffset);
    behind.setStart(range.endContainer, range.endOffset);
    if (String(behind).trim()) return "inside";
    return String(ahead).trim() ? (range.collapsed ? "end" : "inside") : "all";
  }

  /**
   * The field as the key found it: the page may act on a key before any text goes in.
   * @param {Element} element
   */
  function stateOf(element) {
    const isCurrent = atKey?.element === element && atKey.state.at > (capture.last?.at ?? 0);
    return isCurrent && atKey ? atKey.state : { before: valueOf(element), caret: caretIn(element) };
  }

  capture.on("keyup", (event) => (released = event));
  capture.on("focusin", (event) => {
    const element = capture.targetOf(event);
    const answersTyping = run?.timer || released?.eventPhase;
    if (focusMove?.element !== element) focusMove = answersTyping ? { element, by: "page" } : null;
  });

  /**
   * Whether the focus went on because of what was typed: as the page handled it, or later from a box that is full.
   * Autofill and programs move it too, with no click or Tab to show for it.
   * @param {HTMLInputElement | HTMLTextAreaElement} from
   * @param {Element} to
   */
  function wasHandedOn(from, to) {
    if (focusMove?.element === to) return focusMove.by === "page";
    return from.value.length <= 1 || from.value.length === from.maxLength;
  }

  /**
   * Whether the page moved the focus on to the next box of one value.
   * @param {Element} from
   * @param {Element} to
   */
  function isNextBox(from, to) {
    if (!isField(from) || !isField(to) || !capture.chain(from).slice(1, 4).some((node) => node.contains(to))) {
      return false;
    }
    if (!wasHandedOn(from, to)) return false;
    const [a, b] = [from, to].map((box) => cdpReplay.aria.name(box).replace(/\d+/g, ""));
    return a === b || (from.value.length <= 1 && to.value.length <= 1 && (from.maxLength === 1 || run?.boxes));
  }

  function focused() {
    const element = cdpReplay.focused();
    return element && (capture.editorOf(element) ?? element);
  }

  /**
   * The key that opened an editor becomes the start of the typing in it. It keeps its target, such as a grid's cell.
   * @param {Gesture} key
   * @param {Element} editor
   * @param {string} before
   * @param {string[]} typed
   */
  function beginInOpened(key, editor, before, typed) {
    const start = { before, caret: before ? "end" : "all", typed: typed.join(""), after: valueOf(editor), erased: 0 };
    const field = { element: cdpReplay.refOf(editor), control: capture.controlOf(editor), secrecy: secrecyOf(editor) };
    capture.revise(key, { kind: "text", opens_editor: true, ...start, ...field });
    capture.lastElement = editor;
    runsOf.set(editor, [key]);
    run = { gesture: key, element: editor, typed, composing: 0, native: valueOf(editor), boxes: false, timer: 0 };
  }

  /** @param {Gesture | null} gesture */
  const mayOpenEditor = (gesture) => gesture?.kind === "key" && !gesture.control && !gesture.modifiers?.length && FIRST_CHARACTER.test(gesture.key ?? "");

  /** The latest keys in a row on one element that takes no text. An editor that is slow to open may collect several. */
  let openingKeys = /** @type {Gesture[]} */ ([]);

  /** The page has put the last keys' characters into an editor by itself, alone or after what the cell said. */
  function noteOpenedEditor() {
    const { last } = capture;
    if (!last || !mayOpenEditor(last)) return void (openingKeys = []);
    if (!openingKeys.includes(last)) openingKeys = [...openingKeys.filter((key) => key.element === last.element).slice(-MOST_OPENING_KEYS), last];
    const editor = focused();
    if (!editor || !["field", "editor"].includes(capture.controlOf(editor))) return;
    const text = isField(editor) ? editor.value : capture.textOf(editor, 200);
    const essence = (/** @type {string} */ words) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    for (const [index, first] of openingKeys.entries()) {
      const typed = openingKeys.slice(index).map((key) => key.key ?? "");
      const before = ["", last.target?.name, last.target?.text].find((said) => said !== undefined && text === said + typed.join(""));
      const isMasked = before === undefined && essence(text) !== "" && essence(text) === essence(typed.join(""));
      if (before === undefined && !isMasked) continue;
      openingKeys.slice(index + 1).forEach(capture.retract);
      openingKeys = [];
      capture.last = Object.assign(first, { formatted: isMasked });
      return beginInOpened(first, editor, before ?? "", typed);
    }
  }

  /**
   * Whether the page drew the field anew while it was being typed into.
   * @param {NonNullable<typeof run>} earlier
   * @param {Element} element
   */
  function isRedrawn({ element: old, gesture }, element) {
    if (old.isConnected || !isField(element) || !gesture.after || valueOf(element) !== gesture.after) return false;
    return ["name", "type", "placeholder", "aria-label"].every((name) => old.getAttribute(name) === element.getAttribute(name));
  }

  /** @param {Element} element */
  function runOn(element) {
    settle();
    noteOpenedEditor();
    if (run && capture.last === run.gesture) {
      if (run.element === element) return run;
      if (isRedrawn(run, element)) {
        capture.lastElement = element;
        run.gesture.element = cdpReplay.refOf(element);
        return Object.assign(run, { element });
      }
      if (capture.holds(run.element, element)) {
        // The closed shadow root that was being typed into has been found.
        Object.assign(run.gesture, capture.about(element), { secrecy: secrecyOf(element), formatted: true });
        return Object.assign(run, { element });
      }
      if (isNextBox(run.element, element)) {
        run.gesture.formatted = true;
        run.gesture.boxed ||= valueOf(run.element).length === 1 && isInRowOf(element, "input");
        return Object.assign(run, { element, boxes: true });
      }
    }
    const start = { ...stateOf(element), secrecy: secrecyOf(element), boxed: isInRowOf(element, "[maxlength='1']"), erased: 0 };
    const gesture = capture.begin("text", element, { ...start, after: start.before, typed: "" });
    runsOf.set(element, [...(runsOf.get(element) ?? []), gesture]);
    /** @type {string[]} */
    const typed = [];
    return (run = { gesture, element, typed, composing: 0, native: start.before, boxes: false, timer: 0 });
  }

  /** @param {Element} field */
  const othersThan = (field) => JSON.stringify([...document.querySelectorAll("input, textarea")].map((other) => other !== field && valueOf(other)));

  /**
   * A page can take a paste into its own hands without cancelling it: where nothing takes text, or besides the field.
   * @param {NonNullable<typeof pasting>} paste
   * @param {Element} element
   */
  function notePaste({ event, gesture, others, isNative }, element) {
    const wasSpread = /[\t\n]/.test(run?.typed.join("") ?? "") && others !== othersThan(element);
    if (event.defaultPrevented || !isNative || wasSpread) gesture.pasted = true;
    gesture.formatted ||= wasSpread;
  }

  /** Read the field back once the page's own handlers have had their turn. */
  function settle() {
    if (!run?.timer) return;
    clearTimeout(run.timer);
    run.timer = 0;
    const { gesture, element, native } = run;
    const typed = run.typed.join("");
    if (pasting?.gesture === gesture) notePaste(pasting, element);
    pasting = null;
    if (isField(element)) {
      gesture.formatted ||= native === null ? valueOf(element) !== gesture.after || gesture.pasted : native !== valueOf(element);
    } else {
      const squeeze = (/** @type {string} */ text) => text.replace(/[\s\u200b\ufeff]+/g, "");
      gesture.formatted = !squeeze(element.textContent ?? "").includes(squeeze(typed));
    }
    capture.emit(Object.assign(gesture, { typed, after: run.boxes ? typed : valueOf(element) }));
  }

  /** @param {NonNullable<typeof run>} edited */
  function touch(edited) {
    edited.gesture.until = capture.now();
    edited.timer ||= setTimeout(settle);
  }

  /**
   * Note one edit, whether the browser will make it or the page has taken it over.
   * @param {Element} element
   * @param {string} inputType
   * @param {string} text
   */
  function edit(element, inputType, text) {
    const found = stateOf(element);
    const edited = runOn(element);
    const { gesture, typed } = edited;
    atKey = null;
    // The page has been at the value since the last key.
    if (!edited.boxes && !edited.composing && typed.length && valueOf(element) !== gesture.after) gesture.formatted = true;
    if (!edited.boxes && !edited.composing && isField(element) && found.before && found.caret === "all") {
      typed.length = 0;
      Object.assign(gesture, { caret: "all", erased: 0 });
    } else if (inputType.startsWith("delete")) {
      const word = inputType.includes("Word") ? letters(/(?:^|(?<=\s)(?=\S))\S*\s*$/.exec(typed.join(""))?.[0] ?? "").length : 1;
      if (!typed.length) gesture.erased = (gesture.erased ?? 0) + 1;
      typed.length = Math.max(0, typed.length - word);
    }
    typed.length -= Math.min(typed.length, edited.composing);
    const entered = letters(text);
    edited.composing = inputType === "insertCompositionText" ? entered.length : 0;
    for (const letter of entered) typed.push(letter);
    edited.native = null;
    touch(edited);
    return gesture;
  }

  /** @param {Event} event */
  function editableOf(event) {
    const element = capture.targetOf(event);
    if (!element || ["native", "select", "file"].includes(capture.controlOf(element))) return null;
    if (element instanceof HTMLInputElement && !isField(element)) return null;
    return capture.editorOf(element) ?? element;
  }

  capture.on("beforeinput", (event) => {
    const element = editableOf(event);
    const { inputType } = event;
    if (!element) return;
    announced = event;
    const breaks = inputType === "insertLineBreak" || inputType === "insertParagraph";
    if (breaks && !(isField(element) && element instanceof HTMLTextAreaElement)) return;
    if (inputType === "insertFromPaste" && pasting) return void (pasting.isNative = true);
    if (!isField(element) && (!/^(insert|delete)/.test(inputType) || capture.keyIsStep())) return;
    if (inputType.startsWith("delete") && isField(element) && !valueOf(element) && capture.keyIsStep()) return;
    // The page has answered the key by moving the focus to an editor, into which the browser now puts it.
    const key = capture.characterStep();
    if (key && mayOpenEditor(key) && capture.controlOf(element)) beginInOpened(key, element, caretIn(element) === "all" ? "" : valueOf(element), []);
    else capture.absorbKey();
    edit(element, inputType, breaks ? "\n" : (event.data ?? event.dataTransfer?.getData("text/plain") ?? ""));
  });

  capture.on("compositionend", () => run && (run.composing = 0));

  capture.on("input", (event) => {
    const element = editableOf(event);
    if (!element || !isField(element)) return void (announced = null);
    const continues = run?.element === element && capture.last === run?.gesture;
    // The page's own `execCommand` makes a trusted event too, but one that names an edit which nothing announced.
    const isUnannounced = !announced || announced.defaultPrevented;
    const isCommanded = isUnannounced && event instanceof InputEvent && event.inputType !== "insertReplacementText";
    if (isCommanded && !continues) return;
    // Autofill and a number's arrows change the value with no edit announced.
    const edited = continues && run ? run : runOn(element);
    if (!announced || !continues) Object.assign(edited.gesture, { caret: "all", before: continues ? edited.gesture.before : "" });
    if (!announced) edited.typed = letters(valueOf(element));
    announced = null;
    edited.native = valueOf(element);
    touch(edited);
  });

  // A password manager fills a sign-in form by script. Any other value that a script sets is the page's own doing.
  capture.onAny("input", (event) => {
    const element = /** @type {HTMLInputElement | null} */ (editableOf(event));
    if (event.isTrusted || !element || !isField(element) || !element.value || capture.isDerived(event)) return;
    const signsIn = element.form?.querySelectorAll("input[type=password]").length === 1 && element.form.length < 8;
    if (!signsIn && element.type !== "password") return;
    if (!capture.hasRoomFor(event)) return;
    const filled = runOn(element);
    Object.assign(filled.gesture, { caret: "all", before: "" });
    touch(Object.assign(filled, { typed: letters(element.value), native: element.value }));
  });

  capture.on("paste", (event) => {
    const editable = editableOf(event);
    // Outside a field the event goes to wherever the selection happens to begin, and the focus says more.
    const element = editable && ["field", "editor"].includes(capture.controlOf(editable)) ? editable : focused();
    const text = event.clipboardData?.getData("text/plain");
    if (event.clipboardData?.files.length && !text) capture.begin("unrecorded", element, { what: "pasting a file" });
    if (!element || !text || capture.controlOf(element) === "native") return;
    capture.absorbKey();
    const gesture = edit(element, "insertFromPaste", text.replaceAll("\r\n", "\n"));
    if (element.matches("body, html") && !capture.controlOf(element)) gesture.target = null;
    pasting = { event, gesture, others: othersThan(element), isNative: false };
  });

  capture.onFlush(settle);
  capture.onFlush(noteOpenedEditor);
  return {
    edit,
    noteOpenedEditor,
    /**
     * An action of ours is about to put the focus here.
     * @param {Element} element
     */
    beforeFocus(element) {
      focusMove = { element, by: "driver" };
    },
    /**
     * @param {Element | null} element
     * @param {number} at
     */
    beforeKey(element, at = 0) {
      const takesText = element && ["field", "editor"].includes(capture.controlOf(element));
      atKey = takesText ? { element, state: { at, before: valueOf(element), caret: caretIn(element) } } : null;
    },
    /**
     * The run that typing into `element` would go on with.
     * @param {Element} element
     */
    openRun(element) {
      settle();
      return run && capture.last === run.gesture && (run.element === element || run.boxes) ? run : null;
    },
  };
})();
cdpReplay.add("capture", captureTextScript);
