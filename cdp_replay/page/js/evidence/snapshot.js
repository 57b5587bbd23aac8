// Writes the document out as HTML that shows what a person saw and can do nothing.
const snapshotScript = (() => {
  const LEFT_OUT = /^(script|noscript|template|meta|base|title|source|track|param)$/;
  const VOID = /^(area|br|col|embed|hr|img|input|wbr)$/;
  const PLAIN_NAME = /^[a-z_][\w:.-]*$/i;
  const ACTIVE_ATTRIBUTE =
    /^(on.*|src|srcset|srcdoc|data|poster|background|action|formaction|ping|autofocus|autoplay|nonce|is|checked|selected)$/i;
  const CSS_ADDRESS = /url\("((?!data:|#)[^"]*)"\)/g;
  const MOST_ELEMENTS = 200_000;
  const MOST_QUICK_ELEMENTS = 1500;
  const MANY_CHILDREN = 40;
  const LONGEST_TEXT = 100_000;

  /** @type {WeakMap<CSSStyleSheet, {key: string, rules: number, text: string, sent: boolean}>} */
  const knownSheets = new WeakMap();

  /** @param {string} text */
  function escaped(text) {
    return /[&<"]/.test(text) ? text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;") : text;
  }

  /**
   * The rules as the page has them now, which for a sheet built by script is not its element's text.
   * @param {CSSStyleSheet} sheet
   * @returns {string}
   */
  function textOf(sheet) {
    const rules = rulesOf(sheet);
    if (!rules) return `@import url("${sheet.href}");`;
    const base = sheet.href ?? document.baseURI;
    const lines = Array.from(rules, (rule) => {
      if (rule instanceof CSSImportRule) return rule.styleSheet ? textOf(rule.styleSheet) : "";
      return rule.cssText.replace(CSS_ADDRESS, (whole, path) =>
        URL.canParse(path, base) ? `url("${new URL(path, base)}")` : whole,
      );
    });
    return sheet.media.mediaText ? `@media ${sheet.media.mediaText} {\n${lines.join("\n")}\n}` : lines.join("\n");
  }

  /** @param {CSSStyleSheet} sheet */
  function rulesOf(sheet) {
    try {
      return sheet.cssRules;
    } catch {
      return null; // Another origin's sheet cannot be read here. The viewer takes it from the run's traffic.
    }
  }

  /** @param {CSSStyleSheet} sheet */
  function knownSheet(sheet) {
    const rules = rulesOf(sheet)?.length ?? 0;
    let known = knownSheets.get(sheet);
    if (known?.rules !== rules) {
      known = { key: Math.random().toString(36).slice(2), rules, text: textOf(sheet), sent: false };
      knownSheets.set(sheet, known);
    }
    return known;
  }

  /** @param {DOMRect} box */
  function isFarFromView(box) {
    return box.height > 0 && (box.bottom < -innerHeight / 2 || box.top > innerHeight * 1.5);
  }

  /**
   * The first of `children`, which run down the page, whose box is not above `line`.
   * @param {Element[]|HTMLCollection} children
   * @param {number} line
   */
  function firstBelow(children, line) {
    let [low, high] = [0, children.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const box = children[middle].getBoundingClientRect();
      if (box.height > 0 && box.bottom < line) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  class Writer {
    /** @param {boolean} viewOnly leave out what is far from the viewport, to be quick on a huge page */
    constructor(viewOnly) {
      this.viewOnly = viewOnly;
      this.budget = viewOnly ? MOST_QUICK_ELEMENTS : MOST_ELEMENTS;
      /** @type {string[]} Markup and raw text by turns, so that a secret spread over several nodes can be found. */
      this.parts = [];
      this.markup = document.compatMode === "CSS1Compat" ? "<!doctype html>" : "";
      /** @type {Record<string, string>} */
      this.sheets = {};
      /** @type {number[]} */
      this.frames = [];
    }

    /** @param {string} text */
    text(text) {
      this.parts.push(this.markup, text.slice(0, LONGEST_TEXT).toWellFormed());
      this.markup = "";
    }

    /** @param {CSSStyleSheet | null} sheet */
    sheet(sheet) {
      if (!sheet || sheet.disabled) return;
      const known = knownSheet(sheet);
      if (!known.sent) this.sheets[known.key] = known.text;
      known.sent = true;
      this.markup += `<style data-sheet="${known.key}"></style>`;
    }

    /** @param {Node} node */
    node(node) {
      if (node.nodeType === Node.TEXT_NODE) this.text(/** @type {Text} */ (node).data);
      else if (node.nodeType === Node.ELEMENT_NODE) this.element(/** @type {Element} */ (node));
    }

    /** @param {Element} element */
    element(element) {
      const name = element.localName;
      if (name === "style" || name === "link") return this.sheet(/** @type {HTMLStyleElement} */ (element).sheet);
      if (LEFT_OUT.test(name) || element.hasAttribute("data-cdp-replay-ui") || --this.budget < 0) return;
      const tag = /^(object|embed|xmp|plaintext)$/.test(name) || !PLAIN_NAME.test(name) ? "div" : name;
      const far = this.viewOnly && element.firstElementChild && this.sizeIfFar(element);
      this.markup += `<${tag}${far || ""}`;
      this.attributes(element);
      this.state(element);
      this.markup += ">";
      if (VOID.test(tag)) return;
      if (element instanceof HTMLTextAreaElement) this.text(valueOf(element));
      else if (!far && tag !== "iframe") this.content(element);
      if (element === document.body) document.adoptedStyleSheets.forEach((sheet) => this.sheet(sheet));
      this.markup += `</${tag}>`;
    }

    /** @param {Element} element */
    sizeIfFar(element) {
      const box = element.getBoundingClientRect();
      const size = `box-sizing:border-box;width:${box.width}px;height:${box.height}px`;
      return isFarFromView(box) && element !== document.body && element.parentElement ? ` style="${size}"` : "";
    }

    /** @param {Element} element */
    attributes(element) {
      if (!element.hasAttributes()) return;
      for (const name of element.getAttributeNames()) {
        const value = element.getAttribute(name) ?? "";
        if (ACTIVE_ATTRIBUTE.test(name) || !PLAIN_NAME.test(name)) continue;
        if (name === "value" && element instanceof HTMLInputElement) continue;
        const leadsAway = /^(xlink:)?href$/.test(name) && !value.startsWith("#");
        // A link keeps an href, or it would lose its look.
        this.markup += leadsAway ? ` href="#" data-href="${escaped(value)}"` : ` ${name}="${escaped(value)}"`;
      }
    }

    /**
     * What the element shows that its attributes do not say.
     * @param {Element} element
     */
    state(element) {
      if (element instanceof HTMLInputElement) {
        if (element.checked) this.markup += " checked";
        if (element.type === "file" || element.type === "hidden") return;
        this.markup += ' value="';
        this.text(valueOf(element));
        this.markup += '"';
      } else if (element instanceof HTMLOptionElement) {
        if (element.selected) this.markup += " selected";
      } else if (element instanceof HTMLImageElement) {
        const source = element.currentSrc.length < LONGEST_TEXT ? element.currentSrc : "";
        this.markup += ` data-image="${escaped(source)}" width="${element.width}" height="${element.height}"`;
      } else if (element instanceof HTMLIFrameElement || element.localName === "frame") {
        this.frames.push(cdpReplay.refOf(element));
        this.markup += ` sandbox="allow-same-origin" data-frame="${this.frames.at(-1)}"`;
      } else if (element instanceof HTMLDialogElement && element.matches(":modal")) {
        this.markup += " data-modal";
      } else if (element.hasAttribute("popover") && element.matches(":popover-open")) {
        this.markup += " data-popover-open";
      } else if (element.firstElementChild && element !== document.scrollingElement) {
        if (element.scrollTop || element.scrollLeft) this.markup += ` data-scroll="${element.scrollLeft},${element.scrollTop}"`;
      }
    }

    /** @param {Element} element */
    content(element) {
      const root = cdpReplay.shadowOf(element);
      if (root) {
        this.markup += '<template shadowrootmode="open">';
        this.children(root);
        for (const sheet of root.adoptedStyleSheets) this.sheet(sheet);
        this.markup += "</template>";
      }
      this.children(element);
    }

    /** @param {Element | ShadowRoot} parent */
    children(parent) {
      if (this.viewOnly && parent !== document.head && parent.childElementCount > MANY_CHILDREN) {
        if (this.childrenInView(parent.children)) return;
      }
      for (let node = parent.firstChild; node && this.budget > 0; node = node.nextSibling) this.node(node);
    }

    /**
     * Write only the stretch of a long list that is near the viewport, and its end, where pages put their overlays.
     * @param {HTMLCollection} children
     */
    childrenInView(children) {
      const top = children[0].getBoundingClientRect().top;
      const first = firstBelow(children, -innerHeight / 2);
      const last = firstBelow(children, innerHeight * 1.5);
      if (last === 0 || last <= first) return false;
      const gap = children[first].getBoundingClientRect().top - top;
      const filler = children[first].localName === "tr" ? "tr" : "div";
      const room = (/** @type {number} */ height) => `<${filler} style="height:${height}px;width:100%;flex:none;grid-column:1/-1"></${filler}>`;
      if (first > 0 && gap > 0) this.markup += room(gap);
      const end = children[last + 1] ?? null;
      for (let node = /** @type {Node | null} */ (children[first]); node && node !== end; node = node.nextSibling) this.node(node);
      for (let index = Math.max(last + 1, children.length - 10); index < children.length; index++) this.element(children[index]);
      return true;
    }
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} field */
  function valueOf(field) {
    // One box of a code tells its digit, before the whole code is known to be a secret.
    if (field.maxLength === 1 && field.value) return "•";
    return field.value && cdpReplay.secretFields.holdsSecret(field) ? "••••••••" : field.value;
  }

  /**
   * A style sheet's text is in the first snapshot that uses it; later ones of the same document name it only.
   * @param {{quick?: boolean}} options
   */
  function take({ quick = false } = {}) {
    const isHuge = quick && Boolean(document.getElementsByTagName("*")[MOST_QUICK_ELEMENTS]);
    const writer = new Writer(isHuge);
    if (document.documentElement) writer.element(document.documentElement);
    return {
      url: location.href,
      viewport: [innerWidth, innerHeight],
      scroll: [scrollX, scrollY],
      partial: isHuge || writer.budget < 0,
      parts: [...writer.parts, writer.markup],
      sheets: writer.sheets,
      frames: writer.frames,
    };
  }

  /** Read the style sheets ahead of time, so that the first snapshot is as quick as the rest. */
  function prepare() {
    for (const sheet of document.styleSheets) knownSheet(sheet);
  }

  function surroundings() {
    const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    return { viewport: [innerWidth, innerHeight], locale: navigator.language, timezone };
  }

  return { take, prepare, surroundings };
})();
cdpReplay.add("snapshot", snapshotScript);
