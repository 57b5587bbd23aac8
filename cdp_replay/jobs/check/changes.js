// Changes a page's structure as a new release of it might, and goes on changing what the page adds. It runs in the
// page's own world, since it has to keep the page's scripts working.
(/** @type {(kind: "wrappers" | "order", seed: number) => void} */ (kind, seed) => {
  const WRAPPER = "page-wrapper";
  const WRAPPED = "a, button, input, select, textarea, form, table, ul, section, article, div, p, span, h1, h2, h3";
  const KEEPS_ITS_CHILDREN = "ul, ol, dl, table, tr, select, details, fieldset, svg *, [contenteditable], [contenteditable] *";
  const MOVED = "li, tr:has(> td), div, p, article, section, fieldset, label, button, a";
  const MOST_CHANGES = 300;
  /** @type {WeakSet<Node>} */
  const seen = new WeakSet();
  const observer = new MutationObserver((records) => records.forEach(({ target }) => change(target)));
  let state = seed >>> 0;

  function random() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  }

  /**
   * Without reloading a frame or losing the focus, where the browser can.
   * @param {any} parent
   * @param {Node} node
   * @param {Node | null} before
   */
  const move = (parent, node, before) => (parent.moveBefore ?? parent.insertBefore).call(parent, node, before);

  /** @param {Element} element */
  function wrap(element) {
    const parent = element.parentElement;
    if (!parent || !element.matches(WRAPPED) || parent.matches(KEEPS_ITS_CHILDREN) || parent.shadowRoot) return;
    // A wrapper that changes how things look has broken the page's style sheet, which a real release would not.
    const look = () => {
      const { width, height } = element.getBoundingClientRect();
      return [width, height, parent.getBoundingClientRect().height].join();
    };
    const [before, wrapper] = [look(), document.createElement("div")];
    if (!element.checkVisibility() || element.nextElementSibling?.matches("label")) return;
    wrapper.setAttribute(WRAPPER, "");
    wrapper.style.display = "contents";
    seen.add(wrapper);
    element.before(wrapper);
    move(wrapper, element, null);
    if (look() === before) return;
    move(parent, element, wrapper);
    wrapper.remove();
  }

  /**
   * Rotate each run of neighbours of one kind: rows, cards, fields, buttons.
   * @param {Element[]} elements
   */
  function reorder(elements) {
    const kindOf = (/** @type {Element | null} */ element) => element?.matches(MOVED) && `${element.localName} ${element.classList[0]}`;
    const firsts = elements.filter((element) => kindOf(element) && kindOf(element) !== kindOf(element.previousElementSibling));
    for (const first of firsts.filter((element) => !element.closest("[contenteditable], [aria-roledescription]"))) {
      const run = [first];
      for (let next = first.nextElementSibling; next && kindOf(next) === kindOf(first); next = next.nextElementSibling) run.push(next);
      const isLabelledByOrder = first.matches("label:not(:has(input, select, textarea))");
      if (run.length < 2 || isLabelledByOrder) continue;
      for (const moved of run.slice(1 + Math.floor(random() * (run.length - 1)))) move(first.parentNode, moved, first);
    }
  }

  /** @param {Node} root */
  function change(root) {
    if (!(root instanceof Element || root instanceof ShadowRoot) || !root.isConnected) return;
    const fresh = [...root.querySelectorAll("*")].filter((element) => !seen.has(element));
    for (const element of fresh) seen.add(element);
    if (kind === "order") reorder(fresh);
    else fresh.filter(() => random() < Math.min(0.8, MOST_CHANGES / fresh.length)).forEach(wrap);
    for (const { shadowRoot } of fresh) if (shadowRoot) watch(shadowRoot);
  }

  /** @param {Node} root */
  function watch(root) {
    observer.observe(root, { childList: true, subtree: true });
    change(root);
  }

  // A framework remembers where it put a node, and would fail on finding it in a wrapper.
  const { insertBefore, removeChild, replaceChild } = Node.prototype;
  const outer = (/** @type {any} */ node) => (node?.parentElement?.hasAttribute(WRAPPER) ? node.parentElement : node);
  if (kind === "wrappers") {
    Object.assign(Node.prototype, {
      insertBefore(/** @type {Node} */ node, /** @type {Node} */ before) {
        return insertBefore.call(this, node, before?.parentNode === /** @type {any} */ (this) ? before : outer(before));
      },
      removeChild(/** @type {Node} */ node) {
        return removeChild.call(outer(node) === node ? this : outer(node), node);
      },
      replaceChild(/** @type {Node} */ node, /** @type {Node} */ old) {
        return replaceChild.call(outer(old) === old ? this : outer(old), node, old);
      },
    });
  }
  // After the page's own handlers of `load`, and in the same task, so before any step looks.
  document.addEventListener("readystatechange", () => {
    if (document.readyState === "complete") addEventListener("load", () => document.body && watch(document.body));
  });
})
