// Finds the option that has a text: among a radio button's fellows, or in the list that a dropdown opens.
const dropdownsScript = (() => {
  const { options, reading, aria } = cdpReplay;
  const { OPTION, RADIO } = options;
  const MOST_SHOWN = 20_000;

  /** The dropdown being worked, and what could be seen before it was pressed. */
  let current = { chain: /** @type {Element[]} */ ([]), seen: /** @type {WeakSet<Element>} */ (new WeakSet()), parts: [""] };
  /** @type {Element[]} */
  let listed = [];

  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  /** The elements that show a text of their own. */
  function* textHolders() {
    let left = MOST_SHOWN;
    for (const node of cdpReplay.textNodes()) {
      const holder = node.nodeValue?.trim() ? node.parentElement : null;
      if (holder && isShown(holder) && left-- > 0) yield holder;
    }
  }

  /** @param {Element[]} chain */
  const isOpen = (chain) => chain.slice(0, 3).some((at) => at.matches("[role=combobox][aria-expanded=true], [aria-haspopup][aria-expanded=true]"));

  /**
   * Say what kind of control this is, and note what the page shows before any list opens.
   * @param {number} ref
   * @returns {Chooser | null}
   */
  function begin(ref) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return null;
    const select = element.matches("select") ? element : element.querySelector("select");
    const member = element.matches(`${RADIO}, ${OPTION}`) ? element : [...element.querySelectorAll(`${RADIO}, ${OPTION}`)].find(reading.isVisible);
    const chain = reading.ancestry(element);
    const isInUse = select && !select.matches("[hidden], [aria-hidden=true]") && select.getBoundingClientRect().width > 2;
    const kind = isInUse ? "select" : member && !element.matches(options.OPENER) ? "member" : "opener";
    const seen = kind === "opener" ? [...textHolders(), ...cdpReplay.everywhere(`${OPTION}, input`).filter(isShown)] : [];
    current = { chain: kind === "member" && member ? [member] : chain, seen: new WeakSet(seen), parts: [] };
    listed = [];
    const acts = element.matches(`${reading.BUTTON}, ${reading.LINK}, [type=submit]`) && !element.matches(options.OPENER);
    return { kind, isOpen: isOpen(chain), acts, shows: kind === "opener" ? options.shownBy([element], []) : [] };
  }

  /**
   * A member of the group that the demonstrated one was in, if that one is no longer among them.
   * @param {string} fieldName empty for the one list of options that can be seen
   * @param {string} demonstrated its text
   * @returns {{isThere: boolean, ref: number | null}}
   */
  function standIn(fieldName, demonstrated) {
    const all = cdpReplay.everywhere(fieldName ? `input[type=radio][name="${CSS.escape(fieldName)}"]` : OPTION).filter(reading.isVisible);
    const isOneGroup = all.length > 0 && all.every((member) => options.among(all[0]).includes(member));
    const isThere = all.some((member) => options.labelOf(member) === demonstrated);
    return { isThere, ref: isOneGroup && !isThere ? cdpReplay.refOf(all[0]) : null };
  }

  /**
   * The options of the list that the opener names, else those that have come since it was pressed.
   * @param {boolean} takesOld whether a list that was open already will do
   */
  function inThePopup(takesOld) {
    const [opener] = current.chain;
    // Some lists keep options of no size for screen readers, and draw others.
    const declared = cdpReplay.everywhere(OPTION).filter(reading.isVisible);
    const root = /** @type {Document | ShadowRoot} */ (opener.getRootNode());
    const ids = ["aria-controls", "aria-owns"].flatMap((name) => opener.getAttribute(name)?.split(" ") ?? []);
    const lists = ids.flatMap((id) => (opener.isConnected && root.getElementById(id)) || []);
    const named = declared.filter((option) => lists.some((list) => options.holds(list, option)));
    const fresh = declared.filter((option) => !current.seen.has(option));
    if (named.length || fresh.length) return named.length ? named : fresh;
    const entries = new Set([...textHolders()].filter((holder) => !current.seen.has(holder) && reading.isVisible(holder)).map((holder) => options.entryOf(holder) ?? holder));
    const others = [...entries].filter((entry) => !current.chain.includes(entry));
    return others.length || !takesOld || !declared.length || options.among(declared[0]).length < declared.length ? others : declared;
  }

  /**
   * @param {string} text
   * @param {boolean} mayCount a number in brackets after the text may be a count
   * @param {boolean} takesOld
   * @returns {OptionFound}
   */
  function find(text, mayCount, takesOld) {
    const [control] = current.chain;
    const isMember = control?.matches(`${RADIO}, ${OPTION}`);
    if (!control || (isMember && !control.isConnected)) return { code: "gone" };
    listed = isMember ? options.among(control).filter(reading.isVisible) : inThePopup(takesOld);
    const enabled = listed.filter((option) => !options.isDisabled(option));
    const labels = enabled.map(options.labelOf);
    const byLabel = cdpReplay.fields.matching(labels, text, mayCount);
    const isListed = byLabel.length > 0 || cdpReplay.fields.matching(listed.map(options.labelOf), text, mayCount).length > 0;
    // An option may say more after its name, such as a price or an address.
    const byName = () => cdpReplay.fields.matching(enabled.map((option) => options.partsOf(option)[0] ?? ""), text, false).filter((at) => !options.runsOn(enabled[at]));
    const found = isListed ? byLabel : byName();
    if (found.length !== 1) {
      return { code: found.length ? "several_options" : "no_option", text, offers: labels.filter(Boolean).map((label) => ({ text: label })) };
    }
    const option = enabled[found[0]];
    current.parts = options.partsOf(option);
    const isChosen = cdpReplay.fields.isChecked(cdpReplay.refOf(option)) ?? option.matches("[aria-selected=true]");
    // An entry with no role may be wider than the part that takes the press.
    const pressed = option.matches(`${RADIO}, ${OPTION}`) ? option : (option.querySelector(reading.CONTROL) ?? reading.cells(option)[0]?.owner ?? option);
    return {
      code: "offered",
      ref: cdpReplay.refOf(pressed),
      target: cdpReplay.describe.alone(pressed).target,
      spellings: [labels[found[0]], options.codeOf(option)].filter(Boolean),
      isRadio: option.matches(RADIO),
      isDeclared: option.matches(`${RADIO}, ${OPTION}`) || options.isInTheBoxOf(control, option),
      // Pressing it again would take it back, where several can be chosen.
      isChosen: isChosen && (option.matches(RADIO) || Boolean(option.closest("[aria-multiselectable=true]"))),
    };
  }

  /**
   * Scroll a long list, which may draw only the options in view. Says whether it moved.
   * @param {string} where
   */
  async function scroll(where) {
    const scrolls = (/** @type {Element} */ at) => at.scrollHeight > at.clientHeight + 2 && /auto|scroll|hidden/.test(getComputedStyle(at).overflowY);
    const scroller = listed.length ? reading.ancestry(listed[0]).slice(0, 6).find((at) => scrolls(at) && !current.chain.slice(1).includes(at)) : null;
    return Boolean(scroller && (await cdpReplay.act.scroll(cdpReplay.refOf(scroller), where))?.moved);
  }

  /** Select the text of the dropdown's own search field, if that has the focus. */
  function readySearch() {
    const field = cdpReplay.everywhere("input:focus").at(-1);
    if (!(field instanceof HTMLInputElement) || field.readOnly || !["text", "search"].includes(field.type)) return false;
    const isOwn = aria.role(field) === "combobox" ? current.chain.slice(0, 3).some((at) => options.holds(at, field)) : false;
    if (!isOwn && current.seen.has(field)) return false;
    field.select();
    return true;
  }

  return {
    begin,
    standIn,
    find,
    scroll,
    readySearch,
    isOpen: () => isOpen(current.chain),
    showsChoice: () => options.echoes(options.shownBy(current.chain, listed), current.parts),
  };
})();
cdpReplay.add("dropdowns", dropdownsScript);
