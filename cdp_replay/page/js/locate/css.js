// CSS for a program's locators: it goes through open shadow roots, and has pseudo-classes for text and visibility.
const locateCssScript = (() => {
  const OURS = /:(nth-match|has-text|text-is|text-matches|text|visible|scope)(?![\w-])/;
  const UNREAD = "script, style, noscript, head, template";
  const { squash } = cdpReplay.aria;
  /** @type {Map<Element, string>} */
  const texts = new Map();

  /** @param {Element} element */
  const openRootOf = (element) => element.shadowRoot && cdpReplay.shadowOf(element);

  /** @param {Element} element */
  const outerOf = (element) => element.parentElement ?? (element.parentNode instanceof ShadowRoot ? element.parentNode.host : null);

  /**
   * The matches of a plain selector inside `scope`, and then those in its shadow roots.
   * @param {Element | Document} scope
   * @param {string} selector
   */
  function within(scope, selector = "*") {
    const own = scope instanceof Element && openRootOf(scope);
    /** @type {ParentNode[]} */
    const roots = own ? [scope, own] : [scope];
    for (const root of roots) {
      for (const element of root.querySelectorAll("*")) {
        const inner = openRootOf(element);
        if (inner) roots.push(inner);
      }
    }
    return roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter((each) => !each.hasAttribute("data-cdp-replay-ui"));
  }

  /** @param {Element} element */
  const nodesOf = (element) => [...element.childNodes, ...(openRootOf(element)?.childNodes ?? [])];

  /**
   * All the text in an element, shown or not. It is worked out once for the running script.
   * @param {Element} element
   * @returns {string}
   */
  function textOf(element) {
    let text = texts.get(element);
    if (text !== undefined) return text;
    if (!texts.size) queueMicrotask(() => texts.clear());
    if (element.matches(UNREAD) || element.parentElement === document.head) text = "";
    else if (element instanceof HTMLInputElement) text = /^(submit|button|reset)$/.test(element.type) ? element.value : "";
    else text = nodesOf(element).map((node) => (node instanceof Element ? textOf(node) : node instanceof Text ? node.data : "")).join("");
    texts.set(element, text);
    return text;
  }

  /**
   * @param {TextRule} rule
   * @returns {(text: string) => boolean}
   */
  function testFor({ text, isExact, flags }) {
    if (flags !== null) {
      const expression = new RegExp(text, flags);
      return (said) => expression.test(said) || expression.test(squash(said));
    }
    const wanted = squash(text);
    return isExact ? (said) => squash(said) === wanted : (said) => squash(said).toLowerCase().includes(wanted.toLowerCase());
  }

  /**
   * Whether it is the smallest element to say the text.
   * @param {Element} element
   * @param {(text: string) => boolean} test
   */
  function says(element, test) {
    const holds = (/** @type {Node} */ node) => node instanceof Element && !node.matches(UNREAD) && test(textOf(node));
    return holds(element) && !nodesOf(element).some(holds);
  }

  /**
   * A quoted text in a selector may also be just one of the element's own pieces of text.
   * @param {Element} element
   * @param {(text: string) => boolean} test
   */
  const saysInPart = (element, test) =>
    says(element, test) || (textOf(element) !== "" && nodesOf(element).some((node) => node instanceof Text && test(node.data)));

  /**
   * @param {Element} element
   * @returns {boolean}
   */
  function isVisible(element) {
    const style = getComputedStyle(element);
    if (style.display === "contents") {
      return [...cdpReplay.aria.childrenOf(element)].some((node) => (node instanceof Element ? isVisible(node) : Boolean(node instanceof Text && node.data.trim())));
    }
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
  }

  /**
   * The pieces of a selector: each name, each quoted text, each pair of brackets with all that is in it, each sign.
   * @param {string} selector
   */
  function piecesOf(selector) {
    /** @type {string[]} */
    const pieces = [];
    let depth = 0;
    for (const [token] of selector.matchAll(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|:{0,2}(?:[\w-]|\\[0-9a-f]{1,6} ?|\\.)+|./gis)) {
      if (depth || (token === "(" && pieces.length)) pieces[pieces.length - 1] += token;
      else pieces.push(token);
      depth += Number(token === "(" || token === "[") - Number(token === ")" || token === "]");
    }
    if (depth) throw new SyntaxError("its brackets do not close");
    return pieces;
  }

  /** @param {string} written */
  const quotedIn = (written) => [...written.matchAll(/(?<!\\)"((?:[^"\\]|\\.)*)"|(?<!\\)'((?:[^'\\]|\\.)*)'/gs)].map((part) => (part[1] ?? part[2]).replace(/\\(.)/gs, "$1"));

  /**
   * @param {string} piece
   * @param {Element | Document} scope
   * @returns {((element: Element) => boolean) | null} null for what the browser knows
   */
  function pseudoTest(piece, scope) {
    const [, name, inner = ""] = /^:([\w-]+)(?:\((.*)\))?$/s.exec(piece) ?? [];
    if (name === "visible") return isVisible;
    if (name === "scope") return (element) => element === (scope instanceof Element ? scope : document.documentElement);
    // The browser's own stops at a shadow root, and is much the quicker for siblings.
    if (name === "has") return OURS.test(inner) || !/^\s*[+~]/.test(inner) ? (element) => query(element, inner).length > 0 : null;
    if (name === "nth-match") {
      const comma = inner.lastIndexOf(",");
      if (!/^,\s*\d+\s*$/.test(inner.slice(comma))) throw new SyntaxError(":nth-match() takes a selector and a number");
      const chosen = query(scope, inner.slice(0, comma))[Number(inner.slice(comma + 1)) - 1];
      return (element) => element === chosen;
    }
    if ((name === "not" || name === "is") && OURS.test(inner)) {
      const found = new Set(query(document, inner));
      return (element) => found.has(element) === (name === "is");
    }
    if (!name || !OURS.test(`:${name}`)) return null;
    const [text, flags = ""] = quotedIn(inner);
    if (text === undefined) throw new SyntaxError(`:${name}() takes a text in quotes`);
    const test = testFor({ text, isExact: name === "text-is", flags: name === "text-matches" ? flags : null });
    if (name === "has-text") return (element) => !element.matches(UNREAD) && test(textOf(element));
    return (element) => (name === "text-is" ? saysInPart : says)(element, test);
  }

  /**
   * @param {string} combinator
   * @param {Element} element
   * @param {Set<Element>} before
   */
  function follows(combinator, element, before) {
    const next = (/** @type {Element} */ at) => (combinator === "+" || combinator === "~" ? at.previousElementSibling : outerOf(at));
    for (let at = next(element); at; at = next(at)) {
      if (before.has(at)) return true;
      if (combinator === ">" || combinator === "+") break;
    }
    return false;
  }

  /**
   * One selector with no commas.
   * @param {Element | Document} scope
   * @param {string[]} pieces
   */
  function matchesOf(scope, pieces) {
    /** @type {{combinator: string, pieces: string[]}[]} */
    const compounds = [];
    let combinator = " ";
    for (const piece of pieces) {
      if (/^[>+~]$/.test(piece)) {
        if (combinator.trim()) throw new SyntaxError(`it has ${piece} after ${combinator}`);
        if (!compounds.length) compounds.push({ combinator: " ", pieces: [":scope"] });
        combinator = piece;
      } else if (!piece.trim()) combinator ||= " ";
      else {
        if (combinator) compounds.push({ combinator, pieces: [] });
        compounds[compounds.length - 1].pieces.push(piece);
        combinator = "";
      }
    }
    if (!compounds.length || combinator.trim()) throw new SyntaxError("a part of it is missing");
    const goesAside = compounds.some((each) => /[+~]/.test(each.combinator)) && compounds[0].pieces.includes(":scope");
    /** @type {Element[]} */
    let found = [];
    for (const [at, compound] of compounds.entries()) {
      const tests = compound.pieces.map((piece) => pseudoTest(piece, scope));
      const plain = compound.pieces.filter((_, index) => !tests[index]).join("") || "*";
      const own = compound.pieces.includes(":scope") && scope instanceof Element && scope.matches(plain) ? [scope] : [];
      const before = new Set(found);
      found = [...own, ...within(goesAside ? document : scope, plain)].filter(
        (element) => (!at || follows(compound.combinator, element, before)) && tests.every((test) => !test || test(element)),
      );
    }
    return found;
  }

  /** @param {Element[]} elements */
  function inOrder(elements) {
    const wanted = new Set(elements);
    return wanted.size > 1 ? within(document).filter((element) => wanted.has(element)) : [...wanted];
  }

  /**
   * @param {Element | Document} scope
   * @param {string} selector
   * @returns {Element[]}
   */
  function query(scope, selector) {
    /** @type {string[][]} */
    const alternatives = [[]];
    for (const piece of piecesOf(selector)) {
      if (piece === ",") alternatives.push([]);
      else alternatives[alternatives.length - 1].push(piece);
    }
    const found = alternatives.flatMap((pieces) => matchesOf(scope, pieces));
    return alternatives.length > 1 ? inOrder(found) : [...new Set(found)];
  }

  return { query, within, inOrder, outerOf, textOf, testFor, says, saysInPart, isVisible };
})();
cdpReplay.add("locate", locateCssScript);
