// The rows and other small blocks of a long page as they were last read, for as long as they would read the same.
const keptBlocksScript = (() => {
  const { aria, reading } = cdpReplay;
  const MAY_TAKE_INPUT = `${reading.CONTROL}, canvas, iframe, frame, [onclick], [draggable=true]`;

  /**
   * @typedef {object} Block
   * @property {Element} element
   * @property {string} setting what its lines took from the elements around it
   * @property {OutlineLine[]} lines
   * @property {number} controls how many it has
   * @property {boolean} hasRecord a ref in it stands for a record, which the blocks beside it help to tell
   * @typedef {(element: Element) => string} Reader
   * @typedef {{element: Element, style: CSSStyleDeclaration, more: Reader[]}} Probe
   */

  /** @type {Map<Element, {block: Block, probes: Probe[], stamp: string}>} */
  let kept = new Map();
  /** @type {WeakMap<Node, number>} */
  const changedIn = new WeakMap();
  let batches = 0;

  cdpReplay.watch((changes) => {
    if (!kept.size) return;
    batches++;
    for (const { target } of changes) {
      const owner = target instanceof CharacterData ? target.parentNode : target;
      if (owner) changedIn.set(owner instanceof ShadowRoot ? owner.host : owner, batches);
    }
  });

  /** @type {Reader} */
  const generated = (element) => getComputedStyle(element, "::before").content + getComputedStyle(element, "::after").content;
  /** @type {Reader} */
  const usability = (element) => `${reading.isVisible(element)} ${element.matches(":disabled")}`;
  /** @type {Reader} */
  const borrowedName = (element) => aria.name(element, { values: false });
  /** @type {Reader} */
  const slotted = (slot) => [...aria.childrenOf(slot)].map((node) => (node instanceof Element ? cdpReplay.refOf(node) : node.nodeValue)).join("\0");

  /**
   * A script that sets a field, a style sheet, a hover and a label elsewhere all change a block with no mutation in it.
   * @param {Element} block
   * @param {Reader} readField
   */
  function probesOf(block, readField) {
    /** @type {Probe[]} */
    const probes = [];
    /** @type {(element: Element, isInControl: boolean) => void} */
    const add = (element, isInControl) => {
      const style = getComputedStyle(element);
      const isControl = element.matches(MAY_TAKE_INPUT) || (!isInControl && /pointer|grab|move/.test(style.cursor));
      const isField = isControl && element.matches(reading.FIELD);
      const more = isControl || isInControl ? [generated] : [];
      if (isControl) more.push(usability);
      if (isField) more.push(readField);
      if (isField || element.hasAttribute("aria-labelledby") || (isControl && element.id)) more.push(borrowedName);
      if (element instanceof HTMLSlotElement) more.push(slotted);
      probes.push({ element, style, more });
      if (element instanceof HTMLSelectElement) return;
      for (const child of aria.childrenOf(element)) if (child instanceof Element) add(child, isControl || isInControl);
    };
    add(block, false);
    return probes;
  }

  /** @param {Probe[]} probes */
  function stampOf(probes) {
    let stamp = "";
    for (const { element, style, more } of probes) {
      const isShown = element.checkVisibility({ visibilityProperty: true });
      stamp += `|${changedIn.get(element) ?? 0}${isShown ? "+" : "-"}${cdpReplay.shadowOf(element) ? "#" : ""}${style.display} ${style.cursor}`;
      for (const read of more) stamp += `\0${read(element)}`;
    }
    return stamp;
  }

  /**
   * The block of this element, unless it would now read otherwise.
   * @param {Element} element
   * @param {(hasRecord: boolean) => string} settingNow
   */
  function recall(element, settingNow) {
    const known = kept.get(element);
    return known && known.block.setting === settingNow(known.block.hasRecord) && known.stamp === stampOf(known.probes) ? known.block : null;
  }

  /**
   * These blocks, and no others.
   * @param {Block[]} blocks
   * @param {Reader} readField all that a field holds
   */
  function keep(blocks, readField) {
    const earlier = kept;
    kept = new Map();
    for (const block of blocks) {
      let known = earlier.get(block.element);
      if (known?.block !== block) {
        const probes = probesOf(block.element, readField);
        known = { block, probes, stamp: stampOf(probes) };
      }
      kept.set(block.element, known);
    }
  }

  return { recall, keep, forget: () => kept.clear() };
})();
cdpReplay.add("keptBlocks", keptBlocksScript);
