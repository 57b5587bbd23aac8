// What crosses between the scripts and Python, where the modules of `page/` declare the same and explain the keys.

type Fingerprint = Partial<
  Record<"role" | "name" | "text" | "near" | "hint" | "tag" | "type" | "test_id" | "id" | "field_name", string> &
    Record<"href" | "classes" | "twin" | "path", string> &
    Record<"record" | "heading" | "holds" | "within" | "unlike" | "despite" | "selectors", string[]> & { box: number[] }
>;
/** With `any_words`, what the element says is the value to be read, so it does not identify it. With `any_count`, its count may differ. */
type Wanted = Fingerprint & { any_words?: boolean; any_count?: boolean };
type Query = { target?: Wanted; clue?: string; selector?: string; alternatives?: string[]; hint?: string; label?: string; thorough?: boolean; onlyResults?: boolean };
type RowQuery = { target: Fingerprint | null; selector: string; thorough: boolean; hiddenWillDo: boolean; near: number; refs: number[] };
type Signature = { name: string; text: string; record: string[] };
type AmountLine = { label: string; text: string; distance: number; own?: boolean; status?: boolean; aside?: boolean; busy?: "surely" | "maybe" };
type ProseLine = { text: string; distance: number };

type Point = { x: number; y: number };
type Brief = { tag: string; id: string; className: string; name: string };
type Obstacle =
  | { code: "gone" | "disabled" | "read_only" | "moving" | "page_loading" | "invisible" | "out_of_view" | "frame_gone" | "frame_moving" }
  | { code: "page_changing" | "changed" | "scrolled_away" }
  | { code: "busy_class" | "busy_container"; className: string }
  | { code: "not_defined" | "marked_busy"; tag: string }
  | { code: "covered"; x: number; y: number; by: Brief | null };
type Waiting = { state: "waiting"; obstacle: Obstacle; doubt?: boolean; blocker?: number | null; changes?: number };
type InputPlan = {
  use: "press" | "drag" | "hover" | "text" | "keys" | "none";
  token: number;
  x: number | null;
  y: number | null;
  caret: string;
  classes: string;
  waived: Obstacle[];
  despite?: string[];
  awaitsLoad?: boolean;
  checksForChallenge?: boolean;
  /** Set by `look`, which may not scroll to an element that the matcher has yet to choose. */
  staysPut?: boolean;
};

type GuardState = "armed" | "reached" | "swallowed";
type Objection = { code: "astray"; hit: Brief | null } | { code: "became"; name: string; record: string[] } | { code: "amounts_changed" | "moved" };

type OptionChoice =
  | { code: "offered"; isSame: boolean; spellings: string[][] }
  | { code: "no_option" | "several_options"; text: string; offers: { text: string; value?: string }[] }
  | { code: "gone" | "not_a_select" | "takes_one" };

type Chooser = { kind: "select" | "member" | "opener"; isOpen: boolean; acts: boolean; shows: string[] };
type OptionFound =
  | { code: "offered"; ref: number; target: Fingerprint; spellings: string[]; isRadio: boolean; isDeclared: boolean; isChosen: boolean }
  | { code: "no_option" | "several_options"; text: string; offers: { text: string }[] }
  | { code: "gone" };

type CalendarJump = { ref: number; text: string; isList: boolean };
type CalendarView = {
  away: number;
  first: number;
  day: { ref: number; target: Fingerprint; isClosed: boolean } | null;
  pagers: { ref: number; target: Fingerprint; guess: number; key: string }[];
  jumps: CalendarJump[];
};
type DateTaken = { state: "shown" | "marked" | "untold" | "other"; texts: string[] };
type Picking = Partial<
  Record<"option" | "day" | "caption" | "opener" | "continues" | "replaces", string> & Record<"offered" | "via", string[]> & { searched: boolean; field: Fingerprint }
>;

type OutlinePart = Partial<{
  role: string;
  name: string;
  element: number;
  identity: string;
  clue: string;
  states: string[];
  value: string;
  options: string[];
  concealed: boolean;
}>;
type OutlineLine = { key: number; depth: number; parts: OutlinePart[]; opens?: boolean; frame?: number };

type FormField = { label: string; name: string; value: string; isChoice: boolean };

type Control = "" | "field" | "editor" | "native" | "select" | "option" | "file";

/** One type for every kind, since a gesture changes its kind as it goes on. `compiler/recorded_events.py` says which has what. */
type Gesture = {
  kind: "click" | "drag" | "hover" | "scroll" | "key" | "text" | "toggle" | "choose" | "files" | "unrecorded";
  id: string;
  at: number;
  until: number;
} & Partial<
  Record<"title" | "heading" | "question" | "submits" | "button" | "selector" | "key" | "opener" | "what", string> &
    Record<"typed" | "before" | "after" | "caret" | "secrecy", string> &
    Record<"element" | "drawn" | "row_drawn" | "pop_up_controls" | "x" | "y" | "to_x" | "to_y" | "count" | "top" | "erased" | "revealed_at", number> &
    Record<"placed" | "removed" | "handled" | "selects" | "curved" | "reached_end" | "reached_start" | "formatted" | "pasted", boolean> &
    Record<"boxed" | "checked" | "multiple" | "scripted" | "dropped" | "doubtful" | "opens_editor" | "to_appears" | "in_record", boolean> &
    { pick: Picking; after_pick: string; is_setting: boolean; offered: string[] } &
    Record<"scrolled" | "derived" | "modifiers" | "options" | "codes" | "paths", string[]> &
    Record<"target" | "to" | "picks", Fingerprint | null> & { control: Control; amounts: AmountLine[]; untouched: FormField[]; prose: ProseLine[] }
>;

type Captured =
  | Omit<Gesture, "until">
  | { kind: "changed"; id: string; at: number; structural?: boolean; place: string; text: string }
  | { kind: "void"; id: string }
  | { kind: "probe"; element: number }
  | { kind: "traversing"; by_person: boolean }
  | { kind: "leaving" | "staying" | "unprompted" };

type Preview = { headings: string[]; rows: string[][] };
type Card = Partial<
  Record<"title" | "about" | "label" | "entry" | "verb" | "other_verb" | "problem", string> & { choices: string[]; chosen: number; preview: Preview | null }
>;
type BarState = { steps: string; last: string; paused: boolean; can_undo: boolean; place: number[]; card: "menu" | Card | null };
type ListAround = {
  selector: string;
  count: number;
  columns: { name: string; selector: string; values: string[] }[];
  part: { selector: string; count: number; values: string[] };
};
type ToolbarCommand =
  | { toolbar: "pause" | "resume" | "stop" | "undo" | "menu" | "cancel" }
  | { toolbar: "moved"; place: number[] }
  | { toolbar: "point"; meaning: string }
  | { toolbar: "save" | "other"; entry: string }
  | { toolbar: "choose"; entry: string; index: number }
  | { toolbar: "picked"; element: number; control: Control; target: Fingerprint; text: string; lists: ListAround[]; nextPage: string };

type DebuggerButton = Record<"label" | "command" | "kind" | "key" | "about", string> & { enabled: boolean; pressed?: boolean };
type DebuggerCard = Partial<Record<"title" | "code" | "label" | "entry" | "problem", string> & Record<"choices" | "buttons", DebuggerButton[]> & { lines: string[] }>;
type DebuggerState = Record<"mode" | "title" | "detail", string> & { buttons: DebuggerButton[]; card: DebuggerCard | null; turn: number; place: number[] };

type PageLine = { text: string; place: "text" | "message" | "success" | "alarm"; url: string };
type LocalStorage = { origin: string; items: [string, string][] };
type Markup = { url: string; viewport: number[]; scroll: number[]; partial: boolean; parts: string[]; sheets: Record<string, string>; frames: number[] };

/** All that a script may send unasked. */
type Message =
  | { capture: Captured }
  | { download: true }
  | { guard: number; state: GuardState; objection: Objection | null }
  | { lines: PageLine[]; isOld: boolean; at: number; atOnce: string[]; subjects: string[] }
  | { deferred: string }
  | { permission: string }
  | { secret: string }
  | { snapshot: Markup; gesture: string; box: number[] }
  | { storage: LocalStorage | null }
  | { seeded: string }
  | { debugger: string; entry: string; turn: number }
  | { takeover: "continue" | "give up" }
  | ToolbarCommand;

type TextRule = { text: string; isExact: boolean; flags: string | null };
type LocatorPart = {
  kind: string;
  value?: string;
  rule?: TextRule;
  states?: Record<string, boolean | number>;
  index?: number;
  isWanted?: boolean;
  parts?: unknown[];
};
