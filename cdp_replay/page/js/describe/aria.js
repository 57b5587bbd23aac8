// Roles and accessible names, computed as Chrome's accessibility tree computes them.
const ariaScript = (() => {
  const { childrenOf } = cdpReplay;
  /** @param {string} words */
  const setOf = (words) => new Set(words.split(" "));
  const ROLES = setOf(
    "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox " +
      "complementary contentinfo definition dialog document feed figure form generic grid gridcell group heading image img " +
      "link list listbox listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter " +
      "navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader " +
      "scrollbar search searchbox separator slider spinbutton status switch tab table tablist tabpanel term textbox timer " +
      "toolbar tooltip tree treegrid treeitem",
  );
  const NAMED_BY_CONTENT = setOf(
    "button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio " +
      "rowheader switch tab tooltip treeitem",
  );
  // Chrome leaves what these hold out of an ancestor's name.
  const OPAQUE = setOf(
    "menu menubar listbox tree treegrid grid dialog alertdialog navigation tablist tabpanel toolbar",
  );
  const HOLDS_VALUE = setOf("textbox searchbox combobox listbox slider spinbutton");
  const UNSPOKEN = setOf("script style template noscript head title desc datalist");
  /** @type {Record<string, string>} */
  const BY_TAG = {
    article: "article", aside: "complementary", button: "button", details: "group", dialog: "dialog", fieldset: "group",
    figure: "figure", form: "form", h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading",
    h6: "heading", hr: "separator", img: "img", li: "listitem", main: "main", menu: "list", meter: "meter",
    nav: "navigation", ol: "list", optgroup: "group", option: "option", output: "status", p: "paragraph",
    progress: "progressbar", search: "search", summary: "button", table: "table", td: "cell", textarea: "textbox",
    tr: "row", ul: "list",
  }; // prettier-ignore
  /** @type {Record<string, string>} */
  const BY_INPUT_TYPE = {
    button: "button", checkbox: "checkbox", file: "button", hidden: "", image: "button", number: "spinbutton",
    radio: "radio", range: "slider", reset: "button", search: "searchbox", submit: "button",
  }; // prettier-ignore
  /** @type {Record<string, string>} */
  const DEFAULT_CAPTIONS = { submit: "Submit", reset: "Reset", button: "" };

  /** @param {string | null | undefined} text */
  const squash = (text) =>
    (text ?? "")
      .replace(/[\u200b\u00ad\ufeff]/g, "")
      .replace(/\s+/g, " ")
      .trim();

  /** @param {Element} element */
  const isEditor = (element) =>
    element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable;

  /** @param {Element} element */
  function nativeRole(element) {
    const tag = element.localName;
    if (element instanceof HTMLInputElement) {
      const kind = BY_INPUT_TYPE[element.type] ?? "textbox";
      return element.list && ["textbox", "searchbox", "spinbutton"].includes(kind) ? "combobox" : kind;
    }
    if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
    if (isEditor(element)) return "textbox";
    if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
    if (tag === "section") return element.matches("[aria-label], [aria-labelledby]") ? "region" : "";
    if (tag === "th")
      return element.matches("[scope=row], tr:has(> td) > :not([scope=col])") ? "rowheader" : "columnheader";
    if (tag === "td" && element.closest("table")?.matches("[role=grid], [role=treegrid]")) return "gridcell";
    return Object.hasOwn(BY_TAG, tag) ? BY_TAG[tag] : "";
  }

  /**
   * @param {Element} element
   * @returns {string} empty for an element with no role to speak of
   */
  function role(element) {
    const stated = element
      .getAttribute("role")
      ?.toLowerCase()
      .split(/\s+/)
      .find((word) => ROLES.has(word));
    if (!stated) return nativeRole(element);
    if (stated === "none" || stated === "presentation") {
      return element.matches("a[href], button, input, select, textarea, [tabindex]") ? nativeRole(element) : "";
    }
    return stated === "generic" ? "" : stated === "image" ? "img" : stated;
  }

  /** @type {WeakMap<Node, Map<Element, HTMLLabelElement[]>>} */
  let labelIndex = new WeakMap();

  /**
   * `element.labels` walks the whole document for each field, so the labels are indexed once for the running script.
   * @param {Element} element
   */
  function labelsOf(element) {
    if (!("labels" in element)) return [];
    const root = /** @type {Document} */ (element.getRootNode());
    let index = labelIndex.get(root);
    if (!index) {
      labelIndex.set(root, (index = new Map()));
      queueMicrotask(() => (labelIndex = new WeakMap()));
      for (const label of root.querySelectorAll("label")) {
        if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
      }
    }
    return index.get(element) ?? [];
  }

  /**
   * @typedef {object} Walk
   * @property {Element} root the element being named
   * @property {Set<Element>} seen
   * @property {boolean} values whether what fields hold is spoken
   * @property {boolean} referenced inside an aria-labelledby
   * @property {boolean} hidden inside a hidden element that was referred to, where hidden text counts
   * @property {boolean} veiled the root inherits `visibility: hidden`, so that says nothing about its parts
   */

  /**
   * @param {Element} element
   * @param {"::before" | "::after"} which
   */
  function generated(element, which) {
    const style = getComputedStyle(element, which);
    const { content } = style;
    if (!content.includes('"') || style.display === "none") return "";
    const parts = [...content.matchAll(/url\("(?:[^"\\]|\\.)*"\)|(?<!\\)"((?:[^"\\]|\\.)*)"|(\/)/g)];
    const spoken = parts.slice(parts.findIndex((part) => part[2]) + 1).map((part) => part[1] ?? "");
    const text = spoken
      .join("")
      .replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, code, plain) => plain ?? String.fromCodePoint(parseInt(code, 16)));
    return style.display === "inline" ? text : ` ${text} `;
  }

  /**
   * @param {string} text
   * @param {Element} parent
   */
  function asDrawn(text, parent) {
    const { textTransform } = getComputedStyle(parent);
    if (textTransform === "capitalize")
      return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
    return textTransform === "uppercase"
      ? text.toUpperCase()
      : textTransform === "lowercase"
        ? text.toLowerCase()
        : text;
  }

  /**
   * @param {Element} element
   * @param {Walk} walk
   */
  function fromContent(element, walk) {
    let text = generated(element, "::before");
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.TEXT_NODE)
        text += walk.values ? asDrawn(child.nodeValue ?? "", element) : child.nodeValue;
      else if (child instanceof Element) text += fromChild(child, walk);
    }
    return text + generated(element, "::after");
  }

  /**
   * @param {Element} child
   * @param {Walk} walk
   */
  function fromChild(child, walk) {
    if (UNSPOKEN.has(child.localName)) return "";
    if (child.localName === "br" || walk.seen.has(child)) return " ";
    const { display, visibility } = getComputedStyle(child);
    const unseen = display === "none" || (visibility !== "visible" && !walk.veiled);
    if (!walk.hidden && (unseen || child.getAttribute("aria-hidden") === "true")) return "";
    walk.seen.add(child);
    const kind = role(child);
    if (HOLDS_VALUE.has(kind)) return ` ${walk.values ? valueOf(child) || fromAuthor(child, walk) : ""} `;
    const stated = fromAuthor(child, walk) || fromMarkup(child, walk);
    if (stated) return ` ${stated} `;
    if (!walk.referenced && (OPAQUE.has(kind) || child.getAttribute("role") === "group")) return " ";
    const text = fromContent(child, walk);
    if (!text.trim() && (kind || child instanceof SVGElement) && child.getAttribute("title"))
      return ` ${child.getAttribute("title")} `;
    return display === "inline" || display === "contents" ? text : ` ${text} `;
  }

  /** @param {Element} field */
  function valueOf(field) {
    if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(" ");
    if (field instanceof HTMLInputElement && field.type === "password") return "";
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
    return field.getAttribute("aria-valuetext") ?? field.getAttribute("aria-valuenow") ?? field.textContent ?? "";
  }

  /**
   * @param {Element} source an element that aria-labelledby names
   * @param {Walk} walk
   */
  function fromReference(source, walk) {
    const label = squash(source.getAttribute("aria-label"));
    if (HOLDS_VALUE.has(role(source)))
      return source === walk.root && label ? label : walk.values ? valueOf(source) : "";
    // A picker that lists itself after its label is saying its current choice.
    if (!walk.values && source === walk.root && source.hasAttribute("aria-haspopup")) return "";
    const hidden =
      !source.checkVisibility({ visibilityProperty: true }) || source.getAttribute("aria-hidden") === "true";
    const inner = { ...walk, referenced: true, hidden, seen: new Set([walk.root]) };
    return (
      label || fromMarkup(source, inner) || squash(fromContent(source, inner)) || (source.getAttribute("title") ?? "")
    );
  }

  /**
   * @param {Element} element
   * @param {Walk} walk
   */
  function fromAuthor(element, walk) {
    const ids = walk.referenced ? undefined : element.getAttribute("aria-labelledby")?.split(/\s+/);
    const root = /** @type {Document} */ (element.getRootNode());
    const sources = (ids ?? []).flatMap((id) => root.getElementById?.(id) ?? []);
    return (
      squash(sources.map((source) => fromReference(source, walk)).join(" ")) ||
      squash(element.getAttribute("aria-label"))
    );
  }

  /**
   * @param {Element} element
   * @param {Walk} walk
   * @returns {string}
   */
  function fromMarkup(element, walk) {
    /** @param {Element | null} part */
    const read = (part) => (part ? squash(part.getAttribute("aria-label")) || squash(fromContent(part, walk)) : "");
    // A hidden field must keep the name that it will have when it is shown.
    const isSpoken = (/** @type {Element} */ label) => !walk.values || getComputedStyle(label).display !== "none";
    const labels = element === walk.root ? squash(labelsOf(element).filter(isSpoken).map(read).join(" ")) : "";
    if (labels) return labels;
    if (element instanceof HTMLInputElement) {
      if (element.type === "image") return element.alt || element.getAttribute("value") || element.title || "Submit";
      if (element.type in DEFAULT_CAPTIONS) return element.getAttribute("value") ?? DEFAULT_CAPTIONS[element.type];
    }
    if (element.localName === "img" || element.localName === "area") return element.getAttribute("alt") ?? "";
    if (element.localName === "option" || element.localName === "optgroup") return element.getAttribute("label") ?? "";
    if (element instanceof SVGElement) return squash(element.querySelector(":scope > title")?.textContent);
    if (element !== walk.root) return "";
    if (element instanceof HTMLFieldSetElement) return read(element.querySelector(":scope > legend"));
    return element instanceof HTMLTableElement ? read(element.caption) : "";
  }

  /**
   * @param {Element} element
   * @param {{values?: boolean}} [options] `values: false` gives the name that lasts: without what is typed or chosen
   *   in a field, and in the markup's own case
   */
  function name(element, { values = true } = {}) {
    const veiled = getComputedStyle(element).visibility !== "visible";
    const walk = { root: element, seen: new Set([element]), values, referenced: false, hidden: false, veiled };
    return (
      squash(fromAuthor(element, walk) || fromMarkup(element, walk)) ||
      (NAMED_BY_CONTENT.has(role(element)) ? squash(fromContent(element, walk)) : "") ||
      squash(element.getAttribute("title")) ||
      squash(element.getAttribute("placeholder") ?? element.getAttribute("aria-placeholder"))
    );
  }

  return { role, name, labelsOf, childrenOf, isEditor, squash, setOf };
})();
cdpReplay.add("aria", ariaScript);
