// Reads the options of a radio group, or of a list that a page draws itself. The recorder and the player share this.
const optionsScript = (() => {
  const { aria, reading, record } = cdpReplay;
  const OPTION = "[role=option]:not(option), [role=menuitemradio]";
  const RADIO = "input[type=radio], [role=radio]";
  const LIST = "[role=listbox], [role=menu]";
  const OPENER = "[role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], input[readonly]";
  const ONE_FIELD_PIXELS = 80;

  /**
   * @param {Element} outer
   * @param {Element} inner
   */
  const holds = (outer, inner) => reading.ancestry(inner).includes(outer);

  /**
   * A style sheet may add to the name of the option under the pointer, as with "Press to select".
   * @param {Element} option
   */
  function labelOf(option) {
    const [name, text] = [option.matches(`${OPTION}, ${RADIO}`) ? cdpReplay.describe.nameOf(option) : "", reading.textOf(option, 100)];
    return !name || (text && name.startsWith(text)) ? text : name;
  }

  /**
   * What a form sends for it, where the markup tells.
   * @param {Element} option
   */
  const codeOf = (option) => option.getAttribute("value") ?? option.getAttribute("data-value") ?? "";

  /** @param {Element} option */
  const isDisabled = (option) => option.matches(":disabled, [aria-disabled=true], [disabled], .disabled");

  /**
   * The entry of a list with no roles that this element is part of, if it is in one.
   * @param {Element} element
   */
  function entryOf(element) {
    const chain = reading.ancestry(element.closest("a, button") ?? element).slice(0, 4);
    /** @param {Element} entry */
    const isInAColumn = (entry) => {
      const { top, bottom } = entry.getBoundingClientRect();
      const isOnItsLine = (/** @type {DOMRect} */ box) => box.top < bottom - 2 && box.bottom > top + 2;
      return record.peersOf(entry).some((peer) => reading.isVisible(peer) && !isOnItsLine(peer.getBoundingClientRect()));
    };
    return chain.find((at) => at.matches("li, [role=menuitem]")) ?? chain.find(isInAColumn) ?? null;
  }

  /**
   * What a combo box holds in a list is its options, whatever their roles.
   * @param {Element | undefined} opener
   * @param {Element} entry
   */
  const isInTheBoxOf = (opener, entry) => Boolean(opener?.matches("[role=combobox]") && opener !== entry && holds(opener, entry));

  /**
   * The radio buttons, options or entries among which this one is chosen, itself included.
   * @param {Element} option
   * @returns {Element[]}
   */
  function among(option) {
    if (option instanceof HTMLInputElement && option.name) {
      const radios = /** @type {ParentNode} */ (option.getRootNode()).querySelectorAll("input");
      return [...radios].filter((other) => other.type === "radio" && other.name === option.name && other.form === option.form);
    }
    const kind = [RADIO, OPTION].find((selector) => option.matches(selector));
    if (!kind) return [...(option.parentElement?.children ?? [])].filter((other) => other.localName === option.localName);
    const all = cdpReplay.everywhere(kind);
    const chain = reading.ancestry(option).slice(1);
    const list = chain.find((at) => at.matches(`${LIST}, [role=radiogroup], fieldset`)) ?? chain.find((at) => all.some((other) => other !== option && holds(at, other)));
    return list ? all.filter((other) => holds(list, other)) : [option];
  }

  /**
   * The texts that a dropdown shows as its value: those in the box of one field around its opener, less the list's.
   * @param {Element[]} chain the opener and what was around it, since a page may draw it anew
   * @param {Element[]} options
   */
  function shownBy(chain, options) {
    const close = chain.slice(0, 4).filter((at) => at.isConnected);
    const isOneField = (/** @type {Element} */ at) => at.getBoundingClientRect().height <= ONE_FIELD_PIXELS;
    const box = close.findLast(isOneField) ?? close[0];
    if (!box) return [];
    const nodes = [box, ...cdpReplay.calendar.nodesIn(box, (element) => options.includes(element))];
    const texts = nodes.map((node) => (node instanceof HTMLInputElement ? node.value : node instanceof Text ? node.data : ""));
    return texts.map((text) => aria.squash(text)).filter(Boolean);
  }

  /**
   * Whether an option is among such texts: whole, by its first part, or after a caption, as in `Sort: Newest`.
   * @param {string[]} shown
   * @param {string[]} parts of the option's text
   */
  function echoes(shown, parts) {
    const isSaid = (/** @type {string} */ part) => shown.some((text) => ` ${text.replace(/[^\p{L}\p{N})]+$/u, "")}`.endsWith(` ${part}`) || text === part);
    return parts.length > 0 && (isSaid(parts.join(" ")) || isSaid(parts[0]));
  }

  /** @param {Element} option */
  const partsOf = (option) => reading.cells(option instanceof HTMLInputElement ? (aria.labelsOf(option)[0] ?? option) : option, { limit: 6 }).map((cell) => cell.text);

  /**
   * Whether its first part only begins its name, as the letters that a search has marked do. Then more letters or
   * digits of the same size follow on the line, after no more than a space.
   * @param {Element} option
   */
  function runsOn(option) {
    const [first, second] = partsOf(option);
    const holder = option instanceof HTMLInputElement ? (aria.labelsOf(option)[0] ?? option) : option;
    const texts = [...cdpReplay.calendar.nodesIn(holder)].filter((node) => node instanceof Text && node.data.trim());
    const lengthTo = (/** @type {number} */ at) => texts.slice(0, at + 1).map((node) => node.nodeValue).join("").replace(/\s/g, "").length;
    const end = texts.findIndex((_, at) => lengthTo(at) >= first.replace(/\s/g, "").length);
    if (!second || end < 0 || !/^\s*[\p{L}\p{N}]/u.test(texts[end + 1]?.nodeValue ?? "") || /\p{Sc}/u.test(second)) return false;
    const [one, next] = [texts[end], texts[end + 1]].map((node) => {
      const range = document.createRange();
      range.selectNodeContents(node);
      return { lines: [...range.getClientRects()], size: parseFloat(getComputedStyle(cdpReplay.parentOf(node) ?? holder).fontSize) };
    });
    const [before, after] = [one.lines.at(-1), next.lines[0]];
    if (!before || !after || one.size !== next.size || Math.abs(before.top - after.top) > one.size / 2) return false;
    return Math.max(after.left - before.right, before.left - after.right) < 0.4 * one.size;
  }

  return { runsOn, OPTION, RADIO, LIST, OPENER, holds, labelOf, codeOf, partsOf, isDisabled, entryOf, isInTheBoxOf, among, shownBy, echoes };
})();
cdpReplay.add("options", optionsScript);
