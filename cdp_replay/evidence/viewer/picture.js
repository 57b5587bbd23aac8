// Draws a snapshot or a screenshot to scale, with the target and the pressed point marked.
(() => {
  const { trace, h } = viewer;
  const MARK = "#e5197f";

  /**
   * The files that some markup names, with those that its frames name. A frame is sent a copy of what it is given.
   * @param {string} html
   * @param {Record<string, string>} found
   */
  function filesOf(html, found) {
    for (const [, kind, name] of html.matchAll(/ data-(sheet|frame)="([^"]+)"/g)) {
      if (name in found || !trace.files[name]) continue;
      found[name] = trace.files[name];
      if (kind === "frame") filesOf(JSON.parse(found[name]).html, found);
    }
    return found;
  }

  /** @param {any} capture */
  function marksOf({ box, point }) {
    const at = (/** @type {number} */ x, /** @type {number} */ y) =>
      `all:initial;position:absolute;pointer-events:none;box-sizing:border-box;left:${x}px;top:${y}px;`;
    const marks = [];
    if (box) {
      const style = `${at(box[0] - 4, box[1] - 4)}width:${box[2] + 8}px;height:${box[3] + 8}px;border:3px solid ${MARK};border-radius:6px;background:${MARK}1f`;
      marks.push({ kind: "target", style });
    }
    if (point) {
      const style = `${at(point[0] - 9, point[1] - 9)}width:18px;height:18px;border-radius:50%;border:3px solid white;background:${MARK}`;
      marks.push({ kind: "point", style });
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
    const resources = Object.fromEntries(Object.values(trace.resources).map((name) => [name, trace.files[name]]));
    globalThis.showSnapshot(frame, { snapshot, files: filesOf(snapshot.html, resources), resources: trace.resources, marks: marksOf(capture) });
    return [h("div.address", { title: snapshot.url }, snapshot.url), scaled(frame, snapshot.viewport)];
  }

  /** @param {any} capture */
  function screenshotOf(capture) {
    const image = h("img", { src: trace.files[capture.screenshot], alt: "Screenshot" });
    const marks = capture.full_page ? [] : marksOf(capture).map(({ kind, style }) => h("div", { style, "data-mark": kind }));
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
