// What the page scripts share, in the isolated world where the page cannot see it.
//
// Each script is a constant that adds itself to a part of `cdpReplay`, so a part's type is read from its code.

type Parts = {
  lexicon: typeof lexiconScript;
  shadow: typeof shadowScript;
  frames: typeof framesScript;
  deferred: typeof deferredScript;
  storage: typeof storageScript;
  databases: typeof databasesScript;

  aria: typeof ariaScript;
  reading: typeof readingScript;
  record: typeof recordScript;
  context: typeof contextScript;
  busy: typeof busyScript;
  selectors: typeof selectorsScript & typeof locatorsScript & typeof uniqueSelectorsScript;
  describe: typeof describeScript & typeof rivalsScript & typeof resultsScript & typeof pickersScript & typeof candidatesScript;
  formRows: typeof formRowsScript;

  terms: typeof termsScript;
  notices: typeof noticesScript;
  defaults: typeof defaultsScript;
  lines: typeof linesScript;
  stakes: typeof stakesScript;
  extract: typeof extractScript;
  keptBlocks: typeof keptBlocksScript;
  outline: typeof outlineScript;
  calendar: typeof calendarScript;
  options: typeof optionsScript;

  wait: typeof waitScript;
  drawing: typeof drawingScript;
  ready: typeof readyScript;
  guard: typeof guardScript;
  fields: typeof fieldsScript;
  entries: typeof entriesScript;
  act: typeof actScript;
  dropdowns: typeof dropdownsScript;
  datepicker: typeof datepickerScript;
  paging: typeof pagingScript;
  downloads: typeof downloadsScript;
  hovering: typeof hoveringScript;
  locate: typeof locateCssScript & typeof locateChainsScript & typeof locateQuestionsScript;

  secretFields: typeof secretFieldsScript;
  mask: typeof maskScript;
  snapshot: typeof snapshotScript;

  capture: typeof captureScript &
    typeof captureChangesScript &
    typeof captureHoverScript &
    typeof captureScrollScript &
    typeof captureDragScript &
    typeof capturePointerScript &
    typeof captureTextScript &
    typeof captureKeysScript &
    typeof captureControlsScript &
    typeof capturePicksScript &
    Partial<typeof captureSnapshotScript>;
  /** The bar itself is only in the top frame. */
  toolbar: typeof toolbarStyleScript &
    typeof toolbarLayerScript &
    typeof toolbarListsScript &
    typeof toolbarPagerScript &
    typeof toolbarPickScript &
    typeof toolbarDockScript &
    Partial<NonNullable<typeof toolbarScript>>;
  debugger: typeof debuggerScript;
  takeover: typeof takeoverScript;
};

/** `page/lexicon.py` writes the `lists`: for each name, the source of a regular expression. */
declare var cdpReplay: typeof coreScript & Parts & { lists: Record<string, string> };

/** The CDP binding that carries a message to Python. */
declare var cdpReplaySend: ((payload: string) => void) | undefined;

/** The events that can be listened for, each with its class. */
type EventTypes = WindowEventMap & DocumentEventMap;
type Listener<Type extends keyof EventTypes> = (event: EventTypes[Type]) => unknown;

/** A piece of text, the element that it stands in, and what was cut off its end. */
type Cell = { text: string; owner: Element; rest?: string };
