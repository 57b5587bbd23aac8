// Reading values, lists and tables out of a page.
const extractScript = (() => {
  const { aria, reading, selectors } = cdpReplay;
  const UNREAD = "script, style, template, noscript, head, svg, datalist, iframe";
  const ADDRESSES = ["href", "src", "action", "poster"];
  const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
  const ROW = "tr, [role=row]";
  const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  const ITEM = "li, option, [role=listitem], [role=option]";
  const WIDEST_SPAN = 1000;

  /**
   * The text as it is drawn, shadow roots included. An `amount` leaves out a struck-through price, and reads raised
   * cents as cents.
   * @param {Element} element
   * @param {boolean} amount
   */
  function drawnText(element, amount) {
    const hidden = !element.checkVisibility({ visibilityProperty: true });
    let text = "";
    /** @param {Element} parent */
    function read(parent) {
      for (const child of aria.childrenOf(parent)) {
        if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
        else if (child instanceof Element && !child.matches(UNREAD)) enter(child);
      }
    }
    /** @param {Element} child */
    function enter(child) {
      const style = getComputedStyle(child);
      if (style.display === "none" || (!hidden && style.visibility !== "visible")) return;
      if (amount && style.textDecorationLine.includes("line-through")) return;
      const isSmaller = parseFloat(style.fontSize) < parseFloat(getComputedStyle(cdpReplay.parentOf(child) ?? child).fontSize);
      if (amount && /\d[.,]?\s*$/.test(text.slice(-9)) && /^[.,]?\d\d$/.test(child.textContent?.trim() ?? "")) {
        if (isSmaller || style.verticalAlign !== "baseline") {
          text = `${text.trimEnd().replace(/[.,]$/, "")}${/\d\.\d{3}\D*$/.test(text) ? "," : "."}${child.textContent?.replace(/\D/g, "")}`;
          return;
        }
      }
      // As in `19 €<sup>99</sup>`. With no space around it, the mark reads as the decimal point.
      if (amount && isSmaller && /^\d ?€ ?\d\d$/.test(`${/\d ?€? ?$/.exec(text.slice(-4))?.[0]}${child.textContent?.trim()}`)) {
        text = `${text.replace(/ ?€? ?$/, "")}€${child.textContent?.replace(/\D/g, "")}`;
        return;
      }
      const edge = child.localName === "br" || !/^(inline$|contents|ruby)/.test(style.display) ? " " : "";
      text += edge;
      if (child.matches("input, select, textarea")) text += child.matches("[type=password]") ? "" : fieldValue(child);
      else read(child);
      text += edge;
    }
    read(element);
    return aria.squash(text);
  }

  /**
   * What the pictures in an element say, for one that draws no text. Each is read by its name or by that of the
   * nearest thing around it, and failing that by what the markup calls it, so that a tick still differs from a cross.
   * @param {Element} whole
   */
  function iconText(whole) {
    /** @type {Map<Element, string>} */
    const said = new Map();
    /**
     * @param {Element} element
     * @param {Element | null} labelled the nearest element around it that has a name
     */
    function visit(element, labelled) {
      const style = getComputedStyle(element);
      if (style.display === "none" || style.visibility !== "visible" || element.matches("input, select, textarea")) return;
      const namer = element.matches("img, svg, [aria-label], [aria-labelledby], [title]") && aria.name(element) ? element : labelled;
      const sign = signOf(element, element === whole);
      if (sign !== null) said.set(namer ?? element, namer ? aria.name(namer) : sign);
      else for (const child of aria.childrenOf(element)) if (child instanceof Element) visit(child, namer);
    }
    visit(whole, null);
    return aria.squash([...said.values()].join(" "));
  }

  /**
   * @param {Element} element
   * @param {boolean} isWhole a cell's own background is the table's design
   * @returns {string | null} null if it is no picture
   */
  function signOf(element, isWhole) {
    const fileName = (/** @type {string} */ url) => (url.startsWith("data:") ? "" : url.split(/[?#]/)[0].split("/").pop());
    const classes = element.getAttribute("class")?.trim() || "icon";
    if (element instanceof HTMLImageElement) return fileName(element.src) || classes;
    if (element instanceof SVGSVGElement) return element.querySelector("use")?.href.baseVal.split("#").pop() || classes;
    if (element.matches("canvas, [role=img]")) return classes;
    // Words that a style adds are a label, as in a table for small screens. An icon font has private characters.
    const added = ["::before", "::after"].map((which) => getComputedStyle(element, which).content).join("");
    const symbols = added.match(/[\p{So}\p{Sm}]/gu);
    if (symbols && !/\p{L}/u.test(added.replace(/none|normal/g, ""))) return symbols.join("");
    if (/\p{Co}|^(none)?url\(/u.test(added)) return classes;
    if (isWhole || [...aria.childrenOf(element)].some((child) => child instanceof Element)) return null;
    const { backgroundImage, backgroundColor, maskImage } = getComputedStyle(element);
    const isPainted = backgroundImage !== "none" || maskImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
    const { width, height } = element.getBoundingClientRect();
    return isPainted && width * height > 0 ? classes : null;
  }

  /** @param {Element} field */
  function fieldValue(field) {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(", ");
    const { type, checked, value } = /** @type {HTMLInputElement} */ (field);
    if (type === "password") throw new Error("a password field is never read");
    return type === "checkbox" || type === "radio" ? String(checked) : value;
  }

  /**
   * @param {Element} element
   * @param {string} attribute
   * @returns {string | null} null if it lacks the attribute
   */
  function valueOf(element, attribute, amount = false) {
    if (element.matches("input, select, textarea") && (!attribute || element.matches("[type=password]"))) return fieldValue(element);
    if (!attribute) return element instanceof HTMLImageElement ? element.alt : drawnText(element, amount);
    const written = attribute === "value" && "value" in element ? String(element.value) : element.getAttribute(attribute);
    return written !== null && ADDRESSES.includes(attribute) ? (URL.parse(written, element.baseURI)?.href ?? written) : written;
  }

  /**
   * One of many values, which unlike a lone one is not waited for.
   * @param {Element} element
   * @param {string} attribute
   */
  function itemValue(element, attribute) {
    const value = valueOf(element, attribute);
    return value || attribute ? value : iconText(element);
  }

  /**
   * @param {number} ref
   * @param {string} attribute
   * @param {boolean} amount
   */
  function one(ref, attribute, amount) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return null;
    const text = valueOf(element, attribute, amount);
    if (!attribute) return { text, icons: text ? "" : iconText(element), decimal: decimalMark(element) };
    // A bare number in an attribute is written for programs, whatever the page's language.
    return { text, icons: "", decimal: /^-?[\d.]+$/.test(text ?? "") ? "." : "" };
  }

  /**
   * @param {Element} element
   * @returns {string} "" if the page names no language
   */
  function decimalMark(element) {
    const language = reading.ancestry(element).find((at) => at.hasAttribute("lang")) ?? document.documentElement;
    try {
      return (0.5).toLocaleString(`${language.getAttribute("lang") ?? ""}-u-nu-latn`)[1];
    } catch {
      return "";
    }
  }

  /**
   * The elements that a step means: the selector's matches, or the items of one element or those like it.
   * @param {string | number} which a selector or a reference
   * @returns {Element[]}
   */
  function elementsOf(which) {
    /** @type {Element[]} */
    const found = typeof which === "string" ? selectors.query(which) : [cdpReplay.elementOf(which) ?? []].flat();
    const shown = found.filter((element) => element.matches("meta, link, option, [type=hidden]") || reading.isVisible(element));
    if (shown.length !== 1) return shown;
    const [only] = shown;
    if (only.matches("ul, ol, select, [role=list], [role=listbox]")) return ownParts(only, ITEM, "ul, ol, select, [role=list], [role=listbox]");
    return typeof which === "string" ? shown : alike(only);
  }

  /**
   * @param {Element} whole
   * @param {string} part
   * @param {string} kind what else could own a part
   */
  function ownParts(whole, part, kind) {
    const own = [...whole.querySelectorAll(part)].filter((element) => element.parentElement?.closest(kind) === whole);
    return own.filter((element) => element.matches("option") || getComputedStyle(element).display !== "none");
  }

  /**
   * The same part of each of the nearest records that repeat around an element.
   * @param {Element} element
   */
  function alike(element) {
    let path = "";
    for (let at = element; at.parentElement && at.localName !== "body"; at = at.parentElement) {
      const kind = at.localName + (at.classList.length && !at.matches("tr, li") ? `.${CSS.escape(at.classList[0])}` : "");
      const records = [...at.parentElement.querySelectorAll(`:scope > ${kind}`)];
      const parts = records.map((record) => (path ? record.querySelector(`:scope${path}`) : record));
      const shown = /** @type {Element[]} */ (parts.filter((part) => part && reading.isVisible(part)));
      if (at.matches("li, tr") || (shown.length > 1 && !at.matches("td, th"))) return shown;
      path = ` > ${at.matches("td, th") ? `:nth-child(${[...at.parentElement.children].indexOf(at) + 1})` : kind}${path}`;
    }
    return [element];
  }

  /**
   * @param {string | number} which
   * @param {string} attribute
   */
  function list(which, attribute) {
    const elements = elementsOf(which);
    return elements.length ? elements.map((element) => itemValue(element, attribute) ?? "") : null;
  }

  /**
   * @param {string | number} which
   * @param {[string, string][]} columns a selector inside the row (or none, for the row itself) and an attribute
   */
  function records(which, columns) {
    const rows = elementsOf(which).map((row) =>
      columns.map(([selector, attribute]) => {
        /** @type {Element[]} */
        const found = selector ? selectors.query(selector, row) : [row];
        const part = found.find(reading.isVisible) ?? found[0];
        return part ? itemValue(part, attribute) : null;
      }),
    );
    return rows.length ? rows : null;
  }

  /**
   * A table's cells as a rectangle, in which one that spans several stands in each.
   * @param {Element[]} rows
   * @param {number} headings how many of them name the columns, where an icon is a control for sorting
   */
  function grid(rows, headings) {
    /** @type {string[][]} */
    const lines = rows.map(() => []);
    rows.forEach((row, top) => {
      let left = 0;
      for (const cell of ownParts(row, CELL, ROW)) {
        while (lines[top][left] !== undefined) left++;
        const { colSpan = 1, rowSpan = 1 } = /** @type {HTMLTableCellElement} */ (cell);
        const text = drawnText(cell, false) || (top < headings ? "" : iconText(cell));
        const right = Math.min(left + colSpan, WIDEST_SPAN);
        for (const line of lines.slice(top, rowSpan ? top + rowSpan : undefined)) {
          for (let column = left; column < right; column++) line[column] = text;
        }
      }
    });
    return lines.map((line) => Array.from(line, (text) => text ?? ""));
  }

  /** @param {Element} cell */
  function isBlank(cell) {
    return !drawnText(cell, false) && !cell.querySelector("input:not([type=hidden]), select, textarea, img");
  }

  /**
   * Whether a row outside a `thead` names columns. A `th` can also name its row, beside cells that happen to be empty.
   * @param {Element[]} cells
   * @param {boolean} isFirst no row above it names any
   */
  function namesColumns(cells, isFirst) {
    const names = cells.filter((cell) => cell.matches("th:not([scope=row]), [role=columnheader]"));
    if (!names.length) return false;
    const corner = cells.indexOf(names[0]);
    const selectsAll = (/** @type {Element} */ cell) => !cell.textContent?.trim() && cell.querySelector("[type=checkbox]");
    const mayBeRecord = !isFirst && corner === 0 && names.length === 1 && cells.length > 1;
    return !mayBeRecord && cells.every((cell, at) => names.includes(cell) || isBlank(cell) || (at < corner && (cell.matches("th") || selectsAll(cell))));
  }

  /**
   * How many rows come before the first record.
   * @param {Element[]} rows
   */
  function headingCount(rows) {
    const isInHead = (/** @type {Element} */ row) => Boolean(row.parentElement?.matches("thead"));
    const hasHead = rows.some(isInHead);
    let isFirst = true;
    const firstRecord = rows.findIndex((row) => {
      const cells = ownParts(row, CELL, ROW);
      if (isInHead(row) || cells.every((cell) => isBlank(cell) && (cell.matches("th") || !iconText(cell)))) return false;
      if (hasHead || !namesColumns(cells, isFirst)) return true;
      isFirst = false;
      return false;
    });
    return firstRecord < 0 ? rows.length : firstRecord;
  }

  /** @param {string | number} which the table, or something in it */
  function table(which) {
    /** @type {Element[]} */
    const found = typeof which === "string" ? selectors.query(which).filter(reading.isVisible) : [cdpReplay.elementOf(which) ?? []].flat();
    const tables = [...new Set(found.map((element) => element.closest(TABLE) ?? element.querySelector(TABLE)))];
    if (tables.length !== 1 || !tables[0]) return { tables: tables.filter(Boolean).length };
    const rows = ownParts(tables[0], ROW, TABLE).filter((row) => !row.parentElement?.matches("tfoot") && reading.isVisible(row));
    const headings = headingCount(rows);
    const lines = grid(rows, headings);
    // A line of one cell across a wider table is a caption or "No results", not a record.
    const isRecord = (/** @type {number} */ index) => lines[index].length < 2 || ownParts(rows[index], CELL, ROW).some((cell) => /** @type {HTMLTableCellElement} */ (cell).colSpan !== lines[index].length);
    return { tables: 1, headings: lines.slice(0, headings), rows: lines.filter((_, index) => index >= headings && isRecord(index)) };
  }

  /**
   * Which match of a "next page" selector to press, or -1 on the last page.
   * @param {string} selector
   */
  function nextControl(selector) {
    const isOff = (/** @type {Element} */ at) => at.matches(":disabled, [aria-disabled=true], [inert], .disabled, .is-disabled");
    return selectors.query(selector).findIndex((control) => {
      if (!reading.isVisible(control) || getComputedStyle(control).pointerEvents === "none") return false;
      return !reading.ancestry(control).slice(0, 3).some(isOff);
    });
  }

  /**
   * What tells one page of results from the next.
   * @param {string} selector the results, if they are known
   */
  function shown(selector) {
    /** @type {Element[]} */
    const parts = selector ? selectors.query(selector) : [document.body];
    return parts.map((part) => drawnText(part, false) || part.outerHTML).join("\n");
  }

  return { one, list, records, table, nextControl, shown };
})();
cdpReplay.add("extract", extractScript);
