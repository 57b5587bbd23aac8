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
   * @typedef {{change?: number, isShown: boolean, root: ShadowRoot | null, display: string, cursor: string, more: string[]}} State
   * @typedef {{element: Element, style: CSSStyleDeclaration, more: Reader[], was: State}} Probe
   */

  /** @type {Map<Element, {block: Block, probes: Probe[]}>} */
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
  const textNear = (element) => cdpReplay.context.near(element);
  /** @type {Reader} */
  const visibility = (element) => getComputedStyle(element).visibility;
  /** @type {Reader} A label has a line of its own only while its control has none. */
  const labelled = (label) => {
    const { control } = /** @type {HTMLLabelElement} */ (label);
    return String(control && reading.isVisible(control));
  };
  /** @type {Reader} */
  const slotted = (slot) => [...aria.childrenOf(slot)].map((node) => (node instanceof Element ? cdpReplay.refOf(node) : node.nodeValue)).join("\0");

  /**
   * A script that sets a field, a style sheet, a hover and a label elsewhere all change a block with no mutation in it.
   * @param {Block} block
   * @param {Reader} readField
   */
  function probesOf(block, readField) {
    const unnamed = block.lines.flatMap((line) => line.parts.flatMap((part) => (part.clue && part.element ? [cdpReplay.elementOf(part.element)] : [])));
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
      if (element instanceof HTMLLabelElement && !block.element.contains(element.control)) more.push(labelled);
      if (unnamed.includes(element)) more.push(textNear);
      const { display, cursor } = style;
      if (display === "contents") more.push(visibility); // With no box it never counts as shown, though its text is.
      const was = { change: changedIn.get(element), isShown: isShown(element), root: cdpReplay.shadowOf(element), display, cursor };
      probes.push({ element, style, more, was: { ...was, more: more.map((read) => read(element)) } });
      if (element instanceof HTMLSelectElement) return;
      for (const child of aria.childrenOf(element)) if (child instanceof Element) add(child, isControl || isInControl);
    };
    add(block.element, false);
    return probes;
  }

  /** @param {Element} element */
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

  /** @param {Probe} probe */
  function isAsItWas({ element, style, more, was }) {
    if (changedIn.get(element) !== was.change || isShown(element) !== was.isShown || cdpReplay.shadowOf(element) !== was.root) return false;
    return style.display === was.display && style.cursor === was.cursor && more.every((read, at) => read(element) === was.more[at]);
  }

  /**
   * The block of this element, unless it would now read otherwise.
   * @param {Element} element
   * @param {(hasRecord: boolean) => string} settingNow
   */
  function recall(element, settingNow) {
    const known = kept.get(element);
    return known && known.block.setting === settingNow(known.block.hasRecord) && known.probes.every(isAsItWas) ? known.block : null;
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
      const known = earlier.get(block.element);
      kept.set(block.element, known?.block === block ? known : { block, probes: probesOf(block, readField) });
    }
  }

  return { recall, keep, forget: () => kept.clear() };
})();
cdpReplay.add("keptBlocks", keptBlocksScript);
