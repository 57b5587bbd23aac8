// Notes which presses pick an option or a day, and which earlier gestures only opened the list or paged the calendar.
const capturePicksScript = (() => {
  const { capture, options, calendar, reading, aria } = cdpReplay;
  const MOST_OFFERED = 100;
  const MOST_REMEMBERED = 300;
  const OPENING_KEYS = ["Enter", "Space", "ArrowDown"];
  const HOLDS_A_VALUE = "[role=combobox], [aria-haspopup=listbox], input[readonly]";

  /** @typedef {{gesture: Gesture, chain: Element[], wasOpen: boolean, pickedIn?: Element}} Past */
  /** @type {Past[]} */
  const past = [];
  /** Looks at what the latest pick led to, and says whether there is no need to look again. */
  let aftermath = /** @type {(() => boolean) | null} */ (null);

  /** A gesture's surroundings are noted at once, since paging a calendar draws them anew. */
  function remember() {
    const { last, lastElement } = capture;
    if (!last || last === past.at(-1)?.gesture || ["hover", "scroll"].includes(last.kind)) return null;
    const chain = reading.ancestry(lastElement ?? document.body);
    const entry = { gesture: last, chain, wasOpen: chain.slice(0, 3).some((at) => at.matches("[aria-expanded=true]")) };
    if (past.push(entry) > MOST_REMEMBERED) past.shift();
    return /** @type {Past} */ (entry);
  }

  /**
   * @param {Gesture} gesture
   * @param {Picking} pick
   */
  const report = (gesture, pick) => capture.emit(Object.assign(gesture, { pick: { ...gesture.pick, ...pick } }));

  /** @param {string[]} labels */
  const offeredOf = (labels) => (labels.length > MOST_OFFERED ? [] : [...new Set(labels.filter(Boolean))]);

  /**
   * Nothing, if its text does not tell the option from the others.
   * @param {Element} option
   */
  function pickOf(option) {
    const text = options.labelOf(option);
    const labels = options.among(option).filter((other) => !options.isDisabled(other)).slice(0, 3 * MOST_OFFERED).map(options.labelOf);
    return text && labels.filter((label) => label === text).length === 1 ? { option: text, offered: offeredOf(labels) } : null;
  }

  /**
   * The gestures just before the latest one for which `isPart` holds, and the one before those.
   * @param {(entry: Past) => boolean} isPart
   */
  function leadUp(isPart) {
    const earlier = past.slice(0, -1);
    const at = earlier.findLastIndex((entry) => !isPart(entry));
    return { before: at < 0 ? null : earlier[at], via: earlier.slice(at + 1).map((entry) => entry.gesture.id) };
  }

  /** @param {Past} entry */
  const declaresAList = ({ chain }) => chain.slice(0, 3).some((at) => at.matches(options.OPENER));

  /** @param {Past} entry */
  const couldOpen = ({ gesture }) => (gesture.kind === "click" || OPENING_KEYS.includes(gesture.key ?? "")) && !gesture.pick && Boolean(gesture.target);

  /**
   * A dropdown is often named by what it shows, and then its label is the text before it.
   * @param {Past} opener
   * @param {string[]} shown
   */
  function captionOf({ gesture, chain: [element] }, shown) {
    const { name = "", text = "" } = gesture.target ?? {};
    const isItsValue = shown.includes(name) && (element.textContent ?? "").includes(name);
    return (isItsValue ? "" : name) || captionBefore(element) || name || text;
  }

  /**
   * A combo box with no name or label that holds its own list may say on its face what it is for.
   * @param {Past} opener
   * @param {Element} option
   * @param {string[]} offered
   */
  function ownCaption({ gesture, chain: [box] }, option, offered) {
    if (gesture.target?.name || !options.isInTheBoxOf(box, option) || box.parentElement?.querySelector(":scope > label")) return "";
    const [face = ""] = options.shownBy([box], []);
    return offered.some((label) => label.startsWith(face)) ? "" : face;
  }

  /**
   * The text before a control, unless that is the label of another which can be seen.
   * @param {Element} control
   */
  function captionBefore(control) {
    const near = cdpReplay.context.near(control);
    const isTaken = (/** @type {HTMLLabelElement} */ label) => (label.control?.offsetWidth ?? 0) > 8 && aria.squash(label.textContent).startsWith(near);
    return [...document.querySelectorAll("label")].some(isTaken) ? "" : near;
  }

  /**
   * Whether it is in the list of the combo box that was pressed, and no part of the box's face.
   * @param {Past} opener
   * @param {Element} option
   */
  function hasDroppedFrom({ chain, gesture }, option) {
    const box = chain.slice(0, 4).find((at) => options.isInTheBoxOf(at, option));
    const inside = reading.ancestry(option).slice(1).filter((at) => box && at !== box && options.holds(box, at));
    return inside.some((at) => shownAt(at) >= gesture.at || /absolute|fixed/.test(getComputedStyle(at).position));
  }

  /**
   * @param {Past} entry
   * @param {Element} element
   */
  function noteOption(entry, element) {
    const declared = capture.closest(element, options.OPTION);
    const isKey = entry.gesture.kind === "key";
    const { before, via } = leadUp(({ gesture, wasOpen, chain }) =>
      gesture.kind === "text" ? !isKey : gesture.kind === "key" && !gesture.pick && (wasOpen || chain.some((at) => at.matches(options.LIST))),
    );
    const isSearched = past.slice(-1 - via.length, -1).some(({ gesture }) => gesture.kind === "text");
    const opener = before && couldOpen(before) && !before.chain.some((at) => at.matches(options.OPTION)) ? before : null;
    if (!declared && (!opener || via.length || element.matches(reading.FIELD))) return;
    const option = declared ?? options.entryOf(element);
    if (!option) return;
    const peers = options.among(option);
    if (peers.length > 20 * MOST_OFFERED || (opener && peers.some((peer) => opener.chain.includes(peer)))) return;
    const pick = pickOf(option);
    if (!pick) return;
    if (declared) report(entry.gesture, { ...pick, searched: isSearched });
    if (!opener || (isSearched && !declaresAList(opener))) return;
    const [parts, shown] = [options.partsOf(option), options.shownBy(opener.chain, peers)];
    const opened = { ...pick, opener: opener.gesture.id, via, caption: ownCaption(opener, option, pick.offered) || captionOf(opener, shown) };
    if ((declared && declaresAList(opener)) || hasDroppedFrom(opener, option)) report(entry.gesture, opened);
    // A "Delete" that asks again with "Delete" says the same before and after, and is no dropdown.
    else if (options.echoes(shown, parts) && !opener.chain.slice(0, 3).some((at) => at.matches(HOLDS_A_VALUE))) return;
    if (isSearched) return;
    const earlier = past[past.indexOf(opener) - 1]?.gesture;
    // With no role to go by, it was a choice if the list then went and the opener took on the option's text.
    aftermath = () => {
      const now = options.shownBy(opener.chain, peers);
      if (reading.isVisible(option) || !options.echoes(now, parts)) return false;
      const old = earlier?.pick?.option ? [earlier.pick.option] : [];
      report(entry.gesture, { ...opened, replaces: earlier && options.echoes(shown, old) && !options.echoes(now, old) ? earlier.id : "" });
      return true;
    };
  }

  /**
   * @param {Past} entry
   * @param {{day: string, root: Element}} picked
   */
  function noteDay(entry, { day, root }) {
    const { before, via } = leadUp(({ gesture, chain }) => chain.includes(root) && !gesture.pick?.day);
    const goesOn = before?.pickedIn === root;
    const around = reading.ancestry(root);
    const { height } = root.getBoundingClientRect();
    const floats = around.some((at) => /absolute|fixed/.test(getComputedStyle(at).position) && at.getBoundingClientRect().height < 1.5 * height);
    const hasCome = before && Math.max(...around.map(shownAt)) >= before.gesture.at;
    const opener = before && !goesOn && couldOpen(before) && (hasCome || (floats && declaresAList(before))) ? before.gesture.id : "";
    entry.pickedIn = root;
    // What brought up a calendar that is part of the page, as a wizard's "Next" does, stays a step of its own.
    report(entry.gesture, { day, via, opener: floats ? opener : "", continues: goesOn ? before.gesture.id : "" });
    const values = calendar.fieldValues();
    aftermath = () => {
      const [field] = [...values].find(([field, held]) => field.value !== held && field.checkVisibility() && calendar.says(field.value, day)) ?? [];
      const hasGone = !reading.isVisible(root);
      if (opener && hasGone && !entry.gesture.pick?.opener) report(entry.gesture, { opener });
      if (field && !entry.gesture.pick?.field) {
        const caption = aria.labelsOf(field).map((label) => reading.textOf(label))[0] || cdpReplay.describe.nameOf(field) || cdpReplay.context.near(field);
        report(entry.gesture, { caption, field: cdpReplay.describe.element(field) });
      }
      return Boolean(field) && hasGone;
    };
  }

  /** @type {WeakMap<Node, number>} */
  const restyled = new WeakMap();
  /**
   * When the element last may have come into sight.
   * @param {Element} element
   */
  const shownAt = (element) => Math.max(restyled.get(element) ?? 0, capture.addedAt(element));

  function lookBack() {
    if (aftermath?.()) aftermath = null;
  }

  /** @param {(entry: Past, element: Element) => void} note */
  function onGesture(note) {
    const entry = remember();
    if (!entry) return;
    aftermath = null;
    if (capture.lastElement && !entry.gesture.modifiers?.length) note(entry, capture.lastElement);
  }

  capture.on("pointerdown", (event) =>
    onGesture((entry, control) => {
      if (entry.gesture.kind !== "click" || entry.gesture.button !== "left") return;
      // A field's label or a combo box may hold its whole popup.
      const element = control.matches("label, [role=combobox]") ? (capture.targetOf(event) ?? control) : control;
      entry.chain = reading.ancestry(element);
      const picked = entry.gesture.control ? null : calendar.dayOf(element);
      if (picked) return noteDay(entry, picked);
      const open = past.slice(0, -1).findLast(({ gesture }) => !gesture.after_pick);
      if (open?.pickedIn && entry.chain.includes(open.pickedIn)) capture.emit(Object.assign(entry.gesture, { after_pick: open.gesture.id }));
      else if (!entry.gesture.control) noteOption(entry, element);
    }),
  );
  capture.on("keydown", () =>
    onGesture((entry, element) => {
      if (!["Enter", "Space"].includes(entry.gesture.key ?? "")) return;
      const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
      const active = root.getElementById(element.getAttribute("aria-activedescendant") ?? "") ?? element;
      const picked = entry.gesture.control ? null : calendar.dayOf(active);
      if (picked) noteDay(entry, picked);
      else if (active.matches(options.OPTION) && active.checkVisibility()) noteOption(entry, active);
    }),
  );
  capture.onFlush(() => {
    lookBack();
    if (remember()) aftermath = null;
  });
  // A field's value changes with no sign, so the page is also read once its handlers have run.
  for (const type of /** @type {const} */ (["click", "keyup", "transitionend", "animationend"])) capture.on(type, () => aftermath && setTimeout(lookBack));
  cdpReplay.watch((changes) => {
    const at = capture.now();
    for (const { target, attributeName } of changes) if (attributeName) restyled.set(target, at);
    lookBack();
  });

  /**
   * A box that comes first in a row, or has its name in common with other rows' boxes, says which record is meant.
   * @param {Element} box
   */
  function picksARow(box) {
    const { container } = cdpReplay.record.around(box);
    if (!container || container.matches(cdpReplay.DIALOG) || aria.role(box) === "switch") return false;
    const [first] = reading.cells(container);
    const leads = Boolean(first && box.compareDocumentPosition(first.owner) & (Node.DOCUMENT_POSITION_FOLLOWING | Node.DOCUMENT_POSITION_CONTAINS));
    const isLabelled = aria.labelsOf(box).some((label) => label.getBoundingClientRect().width > 2 && label.textContent?.trim());
    const name = box.getAttribute("name");
    return !isLabelled && (leads || Boolean(name && document.getElementsByName(name).length > 2));
  }

  /** @param {Element} radio */
  function groupCaption(radio) {
    const radios = options.among(radio);
    const group = reading.ancestry(radio).find((at) => at.matches("fieldset, [role=radiogroup], [role=group]"));
    const isOwn = group && group.querySelectorAll(options.RADIO).length <= radios.length;
    return (isOwn && aria.name(group, { values: false })) || cdpReplay.context.near(radios[0]);
  }

  return {
    offeredOf,

    /**
     * What makes a box or a radio button that has just been set an input.
     * @param {Element} control
     * @returns {Partial<Gesture>}
     */
    settingOf(control) {
      if (!control.matches(options.RADIO)) return { is_setting: ["checkbox", "switch"].includes(aria.role(control)) && !picksARow(control) };
      const pick = options.among(control).length > 1 && pickOf(control);
      return pick ? { pick: { ...pick, caption: groupCaption(control) }, codes: [options.codeOf(control)].filter(Boolean) } : {};
    },
  };
})();
cdpReplay.add("capture", capturePicksScript);
