// The ground that the other page scripts stand on: messages, listeners, shadow roots and element references.
const coreScript = (() => {
  /** @type {Map<string, ((event: Event) => unknown)[]>} */
  const listeners = new Map();
  /** @type {((changes: MutationRecord[]) => void)[]} */
  const watchers = [];
  /** @type {(() => void)[]} */
  const stoppers = [];
  /** @type {WeakMap<Element, ShadowRoot>} */
  const closedRoots = new WeakMap();
  /** @type {WeakMap<Element, number>} */
  const refs = new WeakMap();
  /** @type {Map<number, WeakRef<Element>>} */
  const elements = new Map();
  /** @type {WeakSet<Event>} */
  const delivered = new WeakSet();
  /** @type {WeakSet<ShadowRoot>} */
  const knownRoots = new WeakSet();
  /** @type {WeakRef<ShadowRoot>[]} */
  const rootList = [];
  /** @type {Node[]} Held, or their script objects are collected, and to make them again triples a large page's walk. */
  const walked = [];
  const stopped = new AbortController();
  const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
  const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };
  let documentElement = document.documentElement;
  // Each document counts from another base, so that a reference from an earlier one never names an element here.
  let lastRef = Math.floor(Math.random() * 2 ** 20) * 2 ** 24;

  /**
   * An event is delivered once, at the outermost place from which its true target can be seen.
   * @param {Event} event
   */
  function deliver(event) {
    const [target] = event.composedPath();
    if (delivered.has(event) || (target instanceof Element && goesInside(event, target))) return;
    delivered.add(event);
    for (const listener of listeners.get(event.type) ?? []) listener(event);
  }

  /**
   * Whether an event that seems to end at `host` really goes on into its closed root.
   * @param {Event} event
   * @param {Element} host
   */
  function goesInside(event, host) {
    const root = closedRoots.get(host);
    if (!root || !event.composed) return false;
    const inner = event instanceof MouseEvent ? root.elementFromPoint(event.clientX, event.clientY) : root.activeElement;
    return inner !== null && root.contains(inner);
  }

  /** @param {EventTarget} place */
  function attach(place) {
    for (const type of listeners.keys()) place.addEventListener(type, deliver, { capture: true, signal: stopped.signal });
  }

  /**
   * Hear an event before the page does, in this window and in every known shadow root.
   * @template {keyof EventTypes} Type
   * @param {Type} type
   * @param {Listener<Type>} listener
   */
  function listen(type, listener) {
    listeners.set(type, [...(listeners.get(type) ?? []), /** @type {(event: Event) => unknown} */ (listener)]);
    for (const place of [window, ...rootList.map((root) => root.deref())]) {
      // Wheel and touch listeners on the window are passive by default, so none of these delays scrolling.
      place?.addEventListener(type, deliver, { capture: true, signal: stopped.signal });
    }
  }

  /** @param {MutationRecord[]} changes */
  function report(changes) {
    // document.open() drops every listener on the window, but leaves this observer in place.
    if (document.documentElement !== documentElement) {
      documentElement = document.documentElement;
      attach(window);
    }
    for (const watcher of watchers) watcher(changes);
  }

  /**
   * Change the document for a purpose of our own, which no watcher should take for the page's doing.
   * @param {() => void} change
   */
  function unwatched(change) {
    const earlier = observer.takeRecords();
    change();
    observer.takeRecords();
    if (earlier.length) report(earlier);
  }

  const observer = new MutationObserver(report);
  observer.observe(document, EVERYTHING);
  // A same-origin popup or frame keeps its first window, and so this script, when its real document arrives.
  listen("readystatechange", () => observer.observe(document, EVERYTHING));

  /**
   * Take a shadow root in: its mutations, and the events that never leave it. Closed ones are handed over through CDP.
   * @param {ShadowRoot} root
   */
  function adoptRoot(root) {
    if (knownRoots.has(root)) return false;
    knownRoots.add(root);
    rootList.push(new WeakRef(root));
    if (root.mode === "closed") closedRoots.set(root.host, root);
    attach(root);
    observer.observe(root, EVERYTHING);
    return true;
  }

  /**
   * @param {Element} element
   * @returns {ShadowRoot | null}
   */
  function shadowOf(element) {
    const root = element.shadowRoot ?? closedRoots.get(element) ?? null;
    if (root) adoptRoot(root);
    return root;
  }

  /**
   * The parent as the page is drawn: through slots and out of shadow roots.
   * @param {Node} node
   * @returns {Element | null}
   */
  function parentOf(node) {
    const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
    if (parent instanceof ShadowRoot) return parent.host;
    return parent?.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (parent) : null;
  }

  /**
   * The children as the page is drawn. Going by siblings is several times as quick as a node list's iterator.
   * @param {Node} node
   * @returns {Node[]}
   */
  function childrenOf(node) {
    const children = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const first = children.length ? null : ((node instanceof Element && shadowOf(node)) || node).firstChild;
    for (let child = first; child; child = child.nextSibling) children.push(child);
    return children;
  }

  /** The document and every shadow root that can be reached from it. */
  function roots() {
    /** @type {(Document | ShadowRoot)[]} */
    const found = [document];
    walked.length = 0;
    for (const root of found) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        walked.push(node);
        const inner = shadowOf(/** @type {Element} */ (node));
        if (inner) found.push(inner);
      }
    }
    return found;
  }

  /** @param {string} selector */
  const everywhere = (selector) => roots().flatMap((root) => [...root.querySelectorAll(selector)]);

  function* textNodes() {
    for (const root of roots()) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) yield node;
    }
  }

  /** The document knows only the outermost shadow host around what has the focus. */
  function focused() {
    let element = document.activeElement;
    for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
    return element;
  }

  /** @param {Element} element */
  function refOf(element) {
    let ref = refs.get(element);
    if (ref === undefined) {
      refs.set(element, (ref = ++lastRef));
      elements.set(ref, new WeakRef(element));
    }
    return ref;
  }

  /**
   * @param {number} ref
   * @returns {Element | null} null once the element has left the document
   */
  function elementOf(ref) {
    const element = elements.get(ref)?.deref();
    return element?.isConnected ? element : null;
  }

  /**
   * Put a script's functions into a part of `cdpReplay`, which several scripts may share.
   * @param {keyof Parts} part
   * @param {object | undefined} functions
   */
  function add(part, functions) {
    Object.assign(cdpReplay, { [part]: Object.assign(cdpReplay[part] ?? {}, functions) });
  }

  /** Leave the page as it was found. */
  function stop() {
    for (const stopper of stoppers) stopper();
    stopped.abort();
    observer.disconnect();
    walked.length = 0;
  }

  return {
    DIALOG,
    /** For finding what a person was asked or told. Recorded targets depend on `DIALOG`, so a guess has no place there. */
    LIKELY_DIALOG: `${DIALOG}, .modal`,
    /** @param {Message} payload */
    send: (payload) => globalThis.cdpReplaySend?.(JSON.stringify(payload)),
    /** @param {(changes: MutationRecord[]) => void} watcher */
    watch: (watcher) => void watchers.push(watcher),
    /** @param {() => void} stopper */
    onStop: (stopper) => void stoppers.push(stopper),
    add,
    listen,
    unwatched,
    adoptRoot,
    shadowOf,
    parentOf,
    childrenOf,
    roots,
    everywhere,
    textNodes,
    focused,
    refOf,
    elementOf,
    stop,
  };
})();
Object.assign(globalThis, { cdpReplay: coreScript });
