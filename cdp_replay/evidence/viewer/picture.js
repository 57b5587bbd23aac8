// Draws a snapshot or a screenshot to scale, with the target and the pressed point marked.
(() => {
  const { trace, h } = viewer;
  const MARK = "#e5197f";

  /** @param {string} address */
  function resource(address) {
    return address.startsWith("data:") ? address : (trace.files[trace.resources[address]] ?? "");
  }

  /** @param {string} css */
  function withResources(css) {
    return css
      .replace(/@import url\("([^"]*)"\);/g, (_, address) => resource(address))
      .replace(/url\(["']?(?!["']?(?:data:|#))([^"')]*)["']?\)/g, (_, address) => `url("${resource(address) || "data:,"}")`);
  }

  /**
   * @param {Document | ShadowRoot} root
   * @returns {any[]}
   */
  function everythingIn(root) {
    return [...root.querySelectorAll("*")].flatMap((element) => [element, ...(element.shadowRoot ? everythingIn(element.shadowRoot) : [])]);
  }

  /**
   * Show a snapshot in a frame that may run no script. What markup cannot say is restored from here.
   * @param {HTMLIFrameElement} frame
   * @param {any} snapshot
   * @param {(page: Document) => void} [then]
   */
  function fill(frame, snapshot, then) {
    frame.setAttribute("sandbox", "allow-same-origin");
    frame.addEventListener("load", () => {
      const page = frame.contentDocument;
      if (!page || page.URL !== "about:srcdoc") return;
      const elements = everythingIn(page);
      elements.forEach(restore);
      for (const element of elements) if (element.dataset?.scroll) element.scrollTo(...element.dataset.scroll.split(","));
      frame.contentWindow?.scrollTo({ left: snapshot.scroll[0], top: snapshot.scroll[1], behavior: "instant" });
      then?.(page);
    });
    frame.srcdoc = snapshot.html;
  }

  /** @param {any} element */
  function restore(element) {
    const { sheet, image, frame, modal, popoverOpen } = element.dataset ?? {};
    if (sheet && element.localName === "style") element.textContent = withResources(trace.files[sheet] ?? "");
    if (image && element.localName === "img" && resource(image)) element.src = resource(image);
    if (trace.files[frame] && element.localName === "iframe") fill(element, JSON.parse(trace.files[frame]));
    if (element.matches("a[href], area[href]")) {
      element.style.pointerEvents = "none";
      element.tabIndex = -1;
    }
    if (modal !== undefined && element.showModal) {
      element.open = false;
      element.showModal();
    }
    if (popoverOpen !== undefined && element.popover) element.showPopover();
  }

  /**
   * @param {any} capture
   * @param {number[]} origin where the viewport was, in the coordinates of what the marks go on
   */
  function marksOf({ box, point }, [left, top]) {
    const at = (/** @type {number} */ x, /** @type {number} */ y) =>
      `all:initial;position:absolute;pointer-events:none;box-sizing:border-box;left:${x + left}px;top:${y + top}px;`;
    const marks = [];
    if (box) {
      const style = `${at(box[0] - 4, box[1] - 4)}width:${box[2] + 8}px;height:${box[3] + 8}px;border:3px solid ${MARK};border-radius:6px;background:${MARK}1f`;
      marks.push(h("div", { style, "data-mark": "target" }));
    }
    if (point) {
      const style = `${at(point[0] - 9, point[1] - 9)}width:18px;height:18px;border-radius:50%;border:3px solid white;background:${MARK}`;
      marks.push(h("div", { style, "data-mark": "point" }));
    }
    return marks;
  }

  /**
   * Keep `content`, which is `width` pixels wide, as wide as the pane that is returned.
   * @param {HTMLElement} content
   * @param {number[]} size
   */
  function scaled(content, [width, height]) {
    const pane = h("div.pane", { style: `aspect-ratio:${Number(width)}/${Number(height)}` }, content);
    content.style.width = `${width}px`;
    // Zoom would reach into a frame and lay its page out anew; a transform would leave a long image's scroll range as it is.
    const property = content.localName === "iframe" ? "scale" : "zoom";
    if (property === "scale") content.style.height = `${height}px`;
    new ResizeObserver(() => content.style.setProperty(property, String(pane.clientWidth / width))).observe(pane);
    return pane;
  }

  /** @param {any} capture */
  function snapshotOf(capture) {
    const snapshot = JSON.parse(trace.files[capture.snapshot]);
    const frame = /** @type {HTMLIFrameElement} */ (h("iframe", { title: `Snapshot of ${snapshot.url}`, tabindex: "-1" }));
    fill(frame, snapshot, (page) => {
      const view = page.defaultView;
      for (const mark of marksOf(capture, [view?.scrollX ?? 0, view?.scrollY ?? 0])) {
        // The top layer puts the mark above a modal dialog too.
        mark.popover = "manual";
        page.documentElement.append(mark);
        mark.showPopover();
      }
      frame.dataset.ready = "";
    });
    return [h("div.address", { title: snapshot.url }, snapshot.url), scaled(frame, snapshot.viewport)];
  }

  /** @param {any} capture */
  function screenshotOf(capture) {
    const image = h("img", { src: trace.files[capture.screenshot], alt: "Screenshot" });
    const marks = capture.full_page ? [] : marksOf(capture, [0, 0]);
    const pane = scaled(h(capture.full_page ? "div.shot.long" : "div.shot", image, marks), capture.viewport ?? [1280, 800]);
    return [h("div.address", { title: capture.url ?? "" }, capture.url), pane];
  }

  /**
   * @param {any} capture
   * @param {boolean} preferScreenshot
   */
  viewer.pictureOf = (capture, preferScreenshot) => {
    const useScreenshot = trace.files[capture.screenshot] && (preferScreenshot || !trace.files[capture.snapshot]);
    return h("div.window", useScreenshot ? screenshotOf(capture) : snapshotOf(capture));
  };
})();
