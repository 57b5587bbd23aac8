// The selector language: CSS through shadow roots, `css=`, `xpath=`, `text=`, `role=`, `label=`, and text pseudo-classes.
const selectorsScript = (() => {
  const { aria, reading } = cdpReplay;
  const PSEUDO =
    /^:(?:(has-text|text-is|text|contains)\(\s*(?!\s)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:[^)]*[^)\s])?)\s*\)|(visible)(?![\w-]))/s;
  const ROLE = /^([\w*-]*)\s*(?:\[\s*name\s*(\*?=)\s*(?!\s)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:[^\]]*?[^\]\s])??)\s*(?:(?<=[\s"'])([is])\s*)?\])?$/s;
  const UNREAD = "script, style, template, noscript, head, head *";

  /** @typedef {Document | ShadowRoot | Element} Scope */

  /** @param {string} text */
  const isQuoted = (text) => /^(".*"|'.*')$/s.test(text);

  /**
   * A string as CSS writes it, with or without its quotes.
   * @param {string} text
   */
  const unquote = (text) =>
    aria.squash(
      (isQuoted(text) ? text.slice(1, -1) : text).replace(
        /\\([0-9a-f]{1,6}) ?|\\(.)/gis,
        (_, code, plain) => plain ?? String.fromCodePoint(Math.min(parseInt(code, 16), 0x10ffff)),
      ),
    );

  /**
   * The positions in a selector that are outside every string, bracket and escape.
   * @param {string} selector
   */
  function* topLevel(selector) {
    let depth = 0;
    let quote = "";
    for (let index = 0; index < selector.length; index++) {
      const letter = selector[index];
      if (letter === "\\")
        index += /^(?:[0-9a-f]{1,6} ?|.?)/is.exec(selector.slice(index + 1, index + 8))?.[0].length ?? 1;
      else if (quote) quote = letter === quote ? "" : quote;
      else if (letter === '"' || letter === "'") quote = letter;
      else if (letter === "(" || letter === "[") depth++;
      else if (letter === ")" || letter === "]") depth--;
      else if (depth === 0) yield index;
    }
  }

  /**
   * @param {string} selector
   * @param {string} separator
   */
  function split(selector, separator) {
    const starts = [...topLevel(selector)].filter((index) => selector.startsWith(separator, index));
    return [-separator.length, ...starts].map((start, n) => selector.slice(start + separator.length, starts[n]).trim());
  }

  /** @param {Element} element */
  const ownText = (element) =>
    aria.squash(
      element instanceof HTMLInputElement
        ? /^(submit|button|reset)$/.test(element.type)
          ? element.value
          : ""
        : element.textContent,
    );

  /**
   * @param {string} wanted
   * @param {boolean} exact
   * @returns {(text: string) => boolean}
   */
  const textTest = (wanted, exact) =>
    exact ? (text) => text === wanted : (text) => text.toLowerCase().includes(wanted.toLowerCase());

  /**
   * Whether an element is the smallest that passes a test of its text.
   * @param {Element} element
   * @param {(text: string) => boolean} test
   */
  const isSmallest = (element, test) =>
    test(ownText(element)) && !element.matches(UNREAD) && ![...element.children].some((child) => test(ownText(child)));

  /** @type {Scope[] | null} */
  let knownRoots = null;

  /** Finding the shadow roots walks the whole page, so it is done once for the running script. */
  function allRoots() {
    if (!knownRoots) queueMicrotask(() => (knownRoots = null));
    return (knownRoots ??= /** @type {Scope[]} */ (cdpReplay.roots()));
  }

  /**
   * @param {Scope} scope
   * @param {string} css
   * @returns {Element[]}
   */
  function deep(scope, css) {
    const roots = allRoots();
    /** @param {Scope} root */
    const isInside = (root) => root instanceof ShadowRoot && reading.ancestry(root.host).some((at) => at === scope);
    const found = [];
    for (const root of scope === document ? roots : [scope, ...roots.filter(isInside)]) {
      // An index is several times as quick as a node list's iterator.
      const matches = root.querySelectorAll(css);
      for (let index = 0, count = matches.length; index < count; index++) found.push(matches[index]);
    }
    return found;
  }

  /**
   * Cut a selector after the compound that holds its first text pseudo-class.
   * @param {string} selector
   */
  function firstStage(selector) {
    /** @type {((element: Element) => boolean)[]} */
    const tests = [];
    let css = "";
    let done = 0;
    for (const index of topLevel(selector)) {
      if (index < done) continue;
      if (tests.length && /[\s>+~]/.test(selector[index]))
        return { css: css + selector.slice(done, index), tests, rest: selector.slice(index) };
      const [whole, kind, text] = (selector[index] === ":" && PSEUDO.exec(selector.slice(index))) || [];
      if (!whole) continue;
      css += selector.slice(done, index);
      if (/(^|[\s>+~])$/.test(css)) css += "*";
      done = index + whole.length;
      const test = kind && textTest(unquote(text), kind === "text-is");
      if (!test) tests.push(reading.isVisible);
      else if (kind === "has-text" || kind === "contains")
        tests.push((element) => test(ownText(element)) && !element.matches(UNREAD));
      else
        tests.push(
          (element) =>
            isSmallest(element, test) || (kind === "text-is" && !css.endsWith("*") && test(ownText(element))),
        );
    }
    return { css: css + selector.slice(done), tests, rest: "" };
  }

  /**
   * @param {(css: string) => Element[]} find
   * @param {string} selector
   * @returns {Element[]}
   */
  function staged(find, selector) {
    const { css, tests, rest } = firstStage(selector);
    const found = find(css).filter((element) => tests.every((test) => test(element)));
    if (!rest.trim()) return found;
    return found.flatMap((element) => staged((next) => onwards(element, next), rest));
  }

  /**
   * @param {Element} element
   * @param {string} css starting with a combinator
   */
  function onwards(element, css) {
    const parent = element.parentElement;
    if (!/^\s*[+~]/.test(css) || !parent) return [...element.querySelectorAll(`:scope ${css}`)];
    return [...parent.querySelectorAll(`:scope > :nth-child(${[...parent.children].indexOf(element) + 1}) ${css}`)];
  }

  /**
   * @param {Scope} scope
   * @param {string} path
   */
  function byXPath(scope, path) {
    const result = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index)).filter(
      (node) => node instanceof Element,
    );
  }

  /**
   * @param {Scope} scope
   * @param {string} body such as `button[name="Save"]`; the role `*` is any role
   */
  function byRole(scope, body) {
    const parts = ROLE.exec(body);
    if (!parts) throw new SyntaxError(`'role=${body}' is not a valid selector; write role=button[name="Save"]`);
    const [, role, operator, name, flag] = parts;
    const anyRole = role === "*" || role === "";
    const wanted = unquote(name ?? "");
    /** @param {string} text */
    const test = (text) =>
      operator === "*="
        ? textTest(wanted, false)(text)
        : flag === "s"
          ? text === wanted
          : text.toLowerCase() === wanted.toLowerCase();
    const found = deep(scope, "*").filter((element) => {
      const actual = aria.role(element);
      if (!anyRole && (actual || "generic") !== (role === "image" ? "img" : role)) return false;
      return (
        !operator || ((actual || element.hasAttribute("aria-label")) && test(aria.name(element, { values: false })))
      );
    });
    // A cell takes its name from the link in it; the link is what was meant.
    return anyRole
      ? found.filter((element) => !found.some((other) => other !== element && element.contains(other)))
      : found;
  }

  /**
   * @param {Scope} scope
   * @param {string} part
   * @returns {Element[]}
   */
  function one(scope, part) {
    const [, engine, body] = /^(css|xpath|text|role|label)=(.*)$/s.exec(part) ?? [
      part,
      /^\(*\.{0,2}\//.test(part) ? "xpath" : "css",
      part,
    ];
    if (engine === "xpath") return byXPath(scope, scope !== document && body.startsWith("/") ? `.${body}` : body);
    if (engine === "role") return byRole(scope, body);
    if (engine === "css") return split(body, ",").flatMap((choice) => staged((css) => deep(scope, css), choice));
    const test = textTest(unquote(body), isQuoted(body));
    if (engine === "label")
      return deep(scope, reading.FIELD).filter((field) => test(aria.name(field, { values: false })));
    return deep(scope, "*").filter((element) => isSmallest(element, test));
  }

  /**
   * Every element that a selector matches. `A >> B` is B inside A, shadow roots included, and `>> nth=0` takes the first.
   * @param {string} selector
   * @param {Scope} [scope]
   * @returns {Element[]}
   * @throws {SyntaxError | DOMException} when the selector is malformed
   */
  function query(selector, scope = document) {
    /** @type {Scope[]} */
    let found = [scope];
    for (const part of split(selector, " >> ")) {
      const nth = /^nth=(-?\d+)$/.exec(part);
      found = nth
        ? found.slice(Number(nth[1])).slice(0, 1)
        : [...new Set(found.flatMap((inside) => one(inside, part)))];
    }
    return found.filter((node) => node instanceof Element);
  }

  return { allRoots, query, deep, byXPath };
})();
cdpReplay.add("selectors", selectorsScript);
