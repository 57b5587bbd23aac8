// The record around a control: the row, card or dialog that says what the control acts on.
const recordScript = (() => {
  const { aria, reading } = cdpReplay;
  const { BUTTON, CONTROL, FIELD, HEADING, LINK, TEXT_FIELD } = reading;
  const ROW = "tr, [role=row]";
  const ITEM = "li, [role=listitem]";
  const CARD = "article, [role=article], [data-id], [data-key]";
  const CARD_CLASS = new RegExp(String.raw`(?:^|\s)(?:[\w-]*[-_])?${cdpReplay.lexicon.pattern("markup.card")}(?:-root)?(?:\s|$)`, "i");
  const ROW_CLASS = new RegExp(String.raw`(?:^|\s)(?!${cdpReplay.lexicon.pattern("markup.layout_row")}s?[-_])(?:[\w-]*[-_])?row(?:\s|$)`, "i");
  const LIST_CLASS = new RegExp(String.raw`(?:^|[\s_-])${cdpReplay.lexicon.pattern("markup.list")}(?:\s|$)`, "i");
  const PAGE = "main, [role=main], nav, [role=navigation], [role=menubar]";
  const NESTED = "ul, ol, table, [role=menu], [role=listbox], [role=list], [role=group], [draggable=true]";
  const PASSING = "[role=alert], [role=progressbar], progress, [class*=tooltip i], [class*=error i]";
  const CHANGING_COLUMN = new RegExp(String.raw`\b${cdpReplay.lexicon.pattern("label.changing_column")}\b`, "i");
  const MOST_CELLS = 8;
  const MANY_ITEMS = 400;
  const PROSE_WORDS = 9;

  /**
   * The siblings nearby that are built like this one.
   * @param {Element} element
   */
  function peersOf(element) {
    /** @type {Element[]} */
    const nearby = [];
    for (const way of /** @type {const} */ (["previousElementSibling", "nextElementSibling"])) {
      for (let at = element[way], steps = 0; at && steps < 4; at = at[way], steps++) nearby.push(at);
    }
    return nearby.filter(
      (other) =>
        other.localName === element.localName &&
        (other.firstElementChild?.localName === element.firstElementChild?.localName ||
          [...other.classList].some((name) => element.classList.contains(name))),
    );
  }

  /**
   * What a control says, at a glance.
   * @param {Element} element
   */
  function caption(element) {
    const stated = element.getAttribute("aria-label") ?? aria.labelsOf(element)[0]?.textContent;
    if (element instanceof HTMLInputElement) {
      return aria.squash(
        stated ??
          (element.matches("[type=submit], [type=button]") ? element.value : element.placeholder + element.type),
      );
    }
    return aria.squash(stated ?? (element.matches(FIELD) ? "" : element.textContent));
  }

  /**
   * Whether a sibling of `container` offers the same control, which makes both of them records.
   * @param {Element} container
   * @param {Element} control
   */
  function repeats(container, control) {
    const peers = peersOf(container);
    if (!peers.length) return false;
    const said = caption(control);
    return peers.some((peer) => {
      const alike = (cdpReplay.shadowOf(peer) ?? peer).querySelectorAll(CSS.escape(control.localName));
      if (alike.length > 40) return false;
      return [...alike].some(
        (other) => caption(other) === said && (said !== "" || other.classList[0] === control.classList[0]),
      );
    });
  }

  /**
   * A row by its class or its parent's, and not one of a layout's columns or a form's.
   * @param {Element} element
   */
  function isLoneRow(element) {
    const parent = `${element.parentElement?.getAttribute("class") ?? ""} ${element.parentElement?.getAttribute("id") ?? ""}`;
    const isNamedSo = ROW_CLASS.test(element.getAttribute("class") ?? "") || LIST_CLASS.test(parent);
    if (!isNamedSo || element.querySelector("label, tr, li, :scope > [class^=col]")) return false;
    return element.querySelectorAll(CONTROL).length <= 4;
  }

  /**
   * In a CSS grid with no element for a row, the items on the same line are the row.
   * @param {Element} item
   * @returns {((element: Element) => boolean) | null} whether an element is an item of another line
   */
  function otherLines(item) {
    const grid = item.parentElement;
    if (!grid || !getComputedStyle(grid).display.endsWith("grid")) return null;
    const { top, height } = item.getBoundingClientRect();
    return (element) => {
      const box = element.parentElement === grid && element.getBoundingClientRect();
      return box !== false && (box.bottom < top + height / 2 || box.top > top + height / 2);
    };
  }

  /**
   * The siblings on both sides of an item, as far as its line goes.
   * @param {Element} item
   * @param {(element: Element) => boolean} isElsewhere
   */
  function besides(item, isElsewhere) {
    const [before, after] = /** @type {const} */ (["previousElementSibling", "nextElementSibling"]).map((way) => {
      const found = [];
      for (let at = item[way]; at && !(isElsewhere(at) && at.getClientRects().length); at = at[way]) if (!isElsewhere(at)) found.push(at);
      return found;
    });
    return [...before.reverse(), ...after];
  }

  /**
   * @param {Element} item a child of the grid that holds `control` and no text of its own
   * @param {Element} control
   * @returns {Cell[]}
   */
  function lineOf(item, control) {
    const isElsewhere = otherLines(item);
    if (!isElsewhere || !item.parentElement || (control.matches(TEXT_FIELD) && aria.labelsOf(control).length))
      return [];
    const { children } = item.parentElement;
    const fillsLines = !getComputedStyle(item.parentElement).gridAutoFlow.includes("column");
    // Every control of a long grid asks, so there only the items next to it are measured.
    const line = fillsLines && children[MANY_ITEMS] ? besides(item, isElsewhere) : [...children].filter((child) => child !== item && !isElsewhere(child));
    return line.flatMap((child) => (child.matches(BUTTON) ? [] : reading.cells(child)));
  }

  /**
   * @param {Element} item
   * @param {Element} control
   */
  function repeatsInGrid(item, control) {
    if (!otherLines(item)) return false;
    const said = caption(control);
    const isAlike = (/** @type {Element} */ other) =>
      other !== control && !item.contains(other) && caption(other) === said;
    for (const other of item.parentElement?.getElementsByTagName(control.localName) ?? []) if (isAlike(other)) return true;
    return false;
  }

  /**
   * What tells a record from one that reads the same: where its first link leads or its id, the record around it, and the
   * ends of its long texts, since a form's questions can all begin alike.
   * @param {Element} control
   * @param {Element} container
   * @param {string[]} shown its cells
   * @returns {string[]}
   */
  function keysOf(control, container, shown) {
    const link = container.querySelector("a[href]:not([href^='#'], [href^=javascript])");
    const outer = container.matches(cdpReplay.DIALOG) ? "" : around(control, container).cells[0];
    const cells = shown.some((text) => text.length >= reading.LONGEST_CELL - 1) ? reading.cells(container, { limit: MOST_CELLS }) : [];
    const ends = cells.flatMap(({ rest = "" }) => (rest.match(/.{1,120}/gu) ?? []).slice(0, 4).map((end) => `…${end.trim()}`));
    return [link ? cdpReplay.describe.hrefOf(link) : container.getAttribute("data-id"), outer, ...ends].flatMap((key) => key || []);
  }

  /**
   * A card that stands alone. One that holds a form or the page's title is the page, not a record on it.
   * @param {Element} element
   */
  function isCard(element) {
    if (!element.matches(CARD) && !CARD_CLASS.test(element.getAttribute("class") ?? "") && !isLoneRow(element)) {
      if (!element.firstElementChild?.matches("h2, h3, h4, h5, h6") || element.localName === "form") return false;
      const style = getComputedStyle(element);
      if (!(parseFloat(style.borderLeftWidth) > 0 || style.boxShadow !== "none")) return false;
    }
    return !element.querySelector(`h1, main, ${TEXT_FIELD}`);
  }

  /**
   * A week in a calendar: its other days say nothing about this one.
   * @param {Cell[]} cells
   * @param {Element} control
   */
  const isWeek = (cells, control) =>
    /^\d{1,2}$/.test(aria.squash(control.textContent)) && cells.every((cell) => /^\d{1,2}$/.test(cell.text));

  /**
   * @param {Element} container
   * @param {Element} control
   * @returns {Cell[]}
   */
  function cellsAround(container, control) {
    const own = [control, ...aria.labelsOf(control)];
    /** @param {Element} element */
    const skip = (element) =>
      own.includes(element) || element.matches(PASSING) || (element.matches(NESTED) && !element.closest("td"));
    const cells = reading.cells(container, { skip });
    // An item that is itself the target is named by its first cell.
    return container === control ? cells.slice(1) : cells;
  }

  /** @param {Cell} cell */
  function isRestless({ owner }) {
    if (reading.isBadge(owner)) return true;
    const cell = owner.closest("td");
    return CHANGING_COLUMN.test(
      cell?.closest("table")?.tHead?.rows[0]?.cells[cell.cellIndex]?.textContent?.replace(/last\s*name/i, "") ?? "",
    );
  }

  /**
   * The cells worth keeping: no actions, no counters, and no prose unless only prose tells the record from its peers.
   * @param {Cell[]} cells
   * @param {Element} container
   * @param {Element} control
   */
  function telling(cells, container, control) {
    const others = peersOf(container).map((peer) => aria.squash(peer.textContent));
    /** @param {Cell} cell */
    const distinct = (cell) => others.length > 0 && !others.some((text) => text.includes(cell.text));
    /** @param {Cell} cell */
    const isAction = (cell) => {
      const action = cell.owner.closest(`${BUTTON}, ${LINK}`);
      if (!action || !container.contains(action) || action === container) return false;
      if (action.matches(BUTTON)) return !(cell === cells[0] && distinct(cell));
      const leads = cell === cells[0] && action.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
      return !leads && others.length > 0 && others.every((text) => text.includes(cell.text));
    };
    const said = cells.filter((cell) => !isAction(cell) && !/^(true|false)$/i.test(cell.text));
    const steady = said.filter((cell) => !isRestless(cell));
    const brief = steady.filter((cell, index) => index === 0 || cell.text.split(" ").length < PROSE_WORDS);
    const kept = [brief, steady, said].find((choice) => choice.some(distinct)) ?? brief;
    // A part of a form is known by its label; the help around it is reworded freely.
    if (!container.matches(ROW) && container.querySelector(TEXT_FIELD) && container.querySelector("label")) {
      return [...kept.filter(distinct), ...kept].slice(0, 1);
    }
    return kept.filter((cell, index) => index < MOST_CELLS || (index < 2 * MOST_CELLS && distinct(cell)));
  }

  /**
   * @param {Cell[]} cells
   * @param {Element} dialog
   */
  function question(cells, dialog) {
    const said = cells.filter((cell) => !cell.owner.closest(`${CONTROL}, label`));
    const asks = said.length <= MOST_CELLS && !dialog.querySelector(TEXT_FIELD);
    return asks ? said : said.filter((cell) => cell.owner.closest(HEADING)).slice(0, 1);
  }

  /**
   * @param {Element} control
   * @param {Element} [beyond] a record of the control's, to find the next one out
   * @returns {{cells: string[], all: string[], container?: Element}} the cells that identify the record, and all that it shows
   */
  function around(control, beyond) {
    const chain = reading.ancestry(control).slice(0, 14);
    for (const container of chain.slice(beyond ? chain.indexOf(beyond) + 1 : 0)) {
      if (container.matches(PAGE)) break;
      const line =
        repeatsInGrid(container, control) && !cellsAround(container, control).length
          ? lineOf(container, control).map((cell) => cell.text)
          : [];
      if (line.length) return { cells: line.slice(0, MOST_CELLS), all: line, container };
      const inDialog = container !== control && container.matches(cdpReplay.DIALOG);
      const listed = container.matches(`${ROW}, ${ITEM}`);
      if (container === control && (control.matches(CONTROL) || !(listed || isCard(control)))) continue;
      if (!inDialog && !listed && !isCard(container) && !repeats(container, control)) continue;
      const all = cellsAround(container, control);
      if (all.length && isWeek(all, control)) break;
      if (all.length >= 40 && !listed && !inDialog) break;
      const kept = inDialog ? question(all, container) : telling(all, container, control);
      if (kept.length || inDialog)
        return { cells: [...new Set(kept.map((cell) => cell.text))], all: all.map((cell) => cell.text), container };
      if (container.matches(ROW)) break;
    }
    return { cells: [], all: [] };
  }

  /**
   * What stands with a control that is in no evident record, such as the last card of its kind on the page.
   * It never reaches past a container that has peers, since their text belongs to other records.
   * @param {Element} control
   * @param {number} expected how many cells the recorded record had
   */
  function surroundings(control, expected) {
    /** @type {Cell[]} */
    let cells = [];
    for (const container of reading.ancestry(control).slice(0, 10)) {
      const wider = container === control ? [] : cellsAround(container, control);
      const line = wider.length ? [] : lineOf(container, control);
      if (line.length) return line.map((cell) => cell.text);
      if (container.matches(PAGE) || (cells.length && wider.length > 3 * expected + 12)) break;
      cells = wider;
      const heading = container.querySelector(HEADING);
      const titled =
        heading &&
        (container.parentElement?.querySelectorAll(CSS.escape(heading.localName)).length ?? 0) >
          container.querySelectorAll(CSS.escape(heading.localName)).length;
      if (cells.length && (titled || peersOf(container).some((peer) => peer.textContent?.trim()))) break;
    }
    return cells.map((cell) => cell.text);
  }

  return { NESTED, around, surroundings, keysOf, peersOf };
})();
cdpReplay.add("record", recordScript);
