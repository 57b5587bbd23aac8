// The toolbar's looks. A constructed sheet needs no leave from the page's Content Security Policy.
const toolbarStyleScript = (() => {
  // Important rules from inside a shadow root outrank all of the page's, its inline styles included.
  const css = `
    :host { all: initial !important; display: contents !important; direction: ltr !important; }
    :host::before, :host::after { content: none !important; }
    * { box-sizing: border-box; }
    [hidden] { display: none !important; }
    .layer {
      position: fixed; inset: 0; width: auto; height: auto; margin: 0; padding: 0; border: 0; overflow: hidden;
      background: none; pointer-events: none; color: #f3f4f8; color-scheme: dark;
      font: 13px/1.4 system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
    }
    .outline { position: absolute; border: 2px solid #6366f1; border-radius: 4px; background: #6366f11f; }
    .outline.alike { border-style: dashed; background: #6366f112; }
    .dock { position: absolute; width: max-content; max-width: calc(100% - 16px); pointer-events: auto; user-select: none; }
    .bar, .card { background: #1b1d27; border: 1px solid #3d4154; border-radius: 12px; box-shadow: 0 8px 28px #0005; }
    .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 2px; padding: 5px; }
    .card {
      position: absolute; bottom: calc(100% + 8px); right: 0; width: 380px; max-width: 100%; max-height: 70vh;
      overflow: auto; padding: 12px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px;
    }
    .dock.high .card { bottom: auto; top: calc(100% + 8px); }
    button, input { font: inherit; color: inherit; border-radius: 7px; }
    button { min-height: 30px; padding: 4px 10px; border: 0; background: none; cursor: pointer; white-space: nowrap; }
    button:hover, button[aria-expanded=true] { background: #343849; }
    button:disabled { color: #858a9e; background: none; cursor: default; }
    :focus-visible { outline: 2px solid #a5b4fc; outline-offset: -1px; }
    input { width: 100%; margin-top: 4px; padding: 6px 8px; border: 1px solid #6b7089; background: #11121a; user-select: text; }
    .grip { width: 22px; padding: 0; cursor: grab; touch-action: none; }
    .grip::before {
      content: ""; display: block; width: 10px; height: 15px; margin: auto;
      background: radial-gradient(circle, #9ba0b5 1.2px, transparent 1.6px) 0 0 / 5px 5px;
    }
    .light { width: 10px; height: 10px; margin: 0 8px 0 2px; border-radius: 50%; background: #ff5c5c; box-shadow: 0 0 0 3px #ff5c5c33; }
    .paused .light { background: #fbbf24; box-shadow: 0 0 0 3px #fbbf2433; }
    .status { width: 230px; margin-right: 6px; line-height: 1.25; }
    .status > *, td, th { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    small, .quiet { color: #b4b9cc; font-size: 12px; }
    .stop { background: #cf2e3a; font-weight: 600; margin-left: 4px; }
    .stop:hover { background: #b52430; }
    .main { background: #5558e6; font-weight: 600; }
    .main:hover { background: #4649d0; }
    .menu { gap: 0; padding: 6px; width: 300px; }
    .menu button { text-align: left; padding: 6px 10px; white-space: normal; }
    .menu small { display: block; }
    .row { display: flex; flex-wrap: wrap; gap: 4px; }
    .row.end { justify-content: flex-end; }
    .row [aria-pressed] { border: 1px solid #4b5066; }
    .row [aria-pressed=true] { background: #363a6b; border-color: #a5b4fc; }
    p { margin: 0; overflow-wrap: anywhere; }
    .problem { color: #ffb4b4; }
    .other { margin-right: auto; border: 1px solid #4b5066; }
    .preview { max-height: 38vh; overflow-y: auto; }
    table { width: 100%; table-layout: fixed; border-collapse: collapse; background: #11121a; border-radius: 7px; font-size: 12px; }
    td, th { display: table-cell; padding: 4px 8px; text-align: left; }
    th { color: #b4b9cc; }
    .dock[data-mode] { width: 780px; container-type: inline-size; }
    .dock[data-mode] .status { flex: 1 1 220px; min-width: 0; }
    @container (width < 500px) {
      .dock[data-mode] .bar > .row { width: 100%; margin-top: 4px; justify-content: space-between; }
      .dock[data-mode] .bar > .row > button { min-width: 0; margin: 0; padding: 4px; font-size: 12px; }
    }
    .dock[data-mode] .bar > .row { gap: 2px; margin-left: auto; }
    .dock[data-mode] .bar .main { min-width: 76px; }
    .dock[data-mode] .card { width: 440px; }
    .dock[data-mode] button:disabled { background: none; }
    .dock[data-mode] .bar [aria-pressed=false] { border-color: transparent; }
    .dock[data-mode=running] { pointer-events: none; opacity: 0.88; }
    .dock[data-mode] .light { background: #fbbf24; box-shadow: 0 0 0 3px #fbbf2433; }
    .dock[data-mode=running] .light { background: #4ade80; box-shadow: 0 0 0 3px #4ade8033; }
    .dock:is([data-mode=recording], [data-mode=failed]) .light { background: #ff5c5c; box-shadow: 0 0 0 3px #ff5c5c33; }
    .dock[data-mode=failed] .light { border-radius: 2px; }
    .told { display: grid; gap: 6px; user-select: text; }
    .choices { width: auto; padding: 0; display: grid; max-height: 45vh; overflow-y: auto; }
    textarea {
      field-sizing: content; resize: none; width: 100%; padding: 6px 8px; border: 1px solid #6b7089; border-radius: 7px;
      background: #11121a; color: inherit; font: 12px/1.5 ui-monospace, "Liberation Mono", monospace; user-select: text;
    }
    tr + tr td { border-top: 1px solid #2b2e3d; }
  `;
  return { css };
})();
cdpReplay.add("toolbar", toolbarStyleScript);
