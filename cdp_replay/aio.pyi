"""The library for asyncio. Written by `python -m protocol.facades`; do not edit."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Literal, Self, TypedDict, Unpack, overload

from cdp_replay.agent.backend import Kind
from cdp_replay.agent.form_filling import FieldValue
from cdp_replay.agent.report import Action
from cdp_replay.agent.snapshot import Snapshot
from cdp_replay.agent.tool_schema import Tool, ToolReply
from cdp_replay.bridge.awaiting import AsyncioOpening
from cdp_replay.cdp.cdp_session import T as T_
from cdp_replay.cdp.event_stream import T as T__
from cdp_replay.cdp.messages import Command, ProtocolEvent
from cdp_replay.compiler.compile import Compiled
from cdp_replay.compiler.recorded_events import Event
from cdp_replay.errors import PageError
from cdp_replay.healing.healer import Question, Reply
from cdp_replay.jobs.outcomes import BatchProgress, BatchResult
from cdp_replay.jobs.rows.reader import RowsSource
from cdp_replay.page_api.listeners import T
from cdp_replay.page_api.page import _PageEvent, _RequestEvent
from cdp_replay.page_api.pictures import ImageType
from cdp_replay.page_api.routes import PostData
from cdp_replay.page_api.values import (
    ContextArguments,
    Cookie,
    ElementState,
    FilePath,
    FloatRect,
    KeyModifier,
    LoadState,
    MouseButton,
    PdfMargins,
    Position,
    Text,
    Timeout,
    Uploads,
    ViewportSize,
    WaitUntil,
)
from cdp_replay.player.job import RecipeSource
from cdp_replay.player.options import Confirmation
from cdp_replay.player.programs import Program
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import Modifier
from cdp_replay.recipe.steps import Step
from cdp_replay.recorder.artifacts import RecorderArguments
from cdp_replay.recorder.controls import Meaning
from cdp_replay.result import Progress, Result
from cdp_replay.store.claims import EffectLedger

__all__ = [
    "APIResponse",
    "Backend",
    "Browser",
    "BrowserContext",
    "CDPSession",
    "ConsoleMessage",
    "Dialog",
    "Download",
    "EventInfo",
    "EventStream",
    "FileChooser",
    "Frame",
    "FrameLocator",
    "Keyboard",
    "Locator",
    "LocatorAssertions",
    "Mouse",
    "Page",
    "PageAssertions",
    "Recorder",
    "Request",
    "Response",
    "Route",
    "Toolbox",
    "batch",
    "connect",
    "expect",
    "launch",
    "replay",
]

class _CommonArguments(TypedDict, total=False):
    headless: bool
    isolated: bool
    downloads: str | PathLike[str] | None
    permissions: Sequence[str]
    basic_auth: tuple[str, str] | None
    viewport: str
    locale: str
    timezone: str
    storage_state: str | PathLike[str] | None
    base_url: str | Sequence[str]
    proxy: str | None
    user_agent: str
    browser_args: Sequence[str]
    env_file: str | PathLike[str] | None
    secret_commands: Mapping[str, Program] | None
    on_failure: Program | None
    evidence: bool
    bundle_state: bool
    redact: Sequence[str]
    step_timeout: float
    navigation_timeout: float
    answer_timeout: float
    ask_secret: Callable[[Param], str] | None
    heal: Literal["write", "propose", "off"]
    healer: Callable[[Question], Reply | Awaitable[Reply]] | None
    takeover_timeout: float
    confirm_commits: bool
    yes: bool
    confirm: Callable[[Confirmation], bool | Awaitable[bool]] | None
    max_total: str | float | Decimal | None
    account: str
    again: bool
    settle_on_cancel: bool
    ledger: EffectLedger | None

class _BackendArguments(_CommonArguments, total=False):
    profile: str | None
    save_state: bool | str | PathLike[str]
    trace: bool | str | PathLike[str] | None
    har: str | PathLike[str] | None
    from_har: str | PathLike[str] | None
    on_progress: Callable[[Progress], object] | None
    key: str | None

class _ReplayArguments(_BackendArguments, total=False):
    learn: bool | None
    occurrence: int
    resume: bool
    dry_run: bool

class _BatchArguments(_CommonArguments, total=False):
    params: Mapping[str, object] | None
    jobs: int
    rate: float | None
    max_failures: int
    temporal: str | None
    task_queue: str
    on_progress: Callable[[BatchProgress], object] | None
    trace: bool
    learn: bool | None
    resume: bool
    dry_run: bool
    encoding: str | None
    sheet: str | None
    decimal: Literal[".", ","] | None
    date_order: Literal["dmy", "mdy"] | None
    hidden_rows: Literal["skip", "include"] | None
    trust_formulas: bool
    columns: Mapping[str, str] | None
    use_defaults: bool
    group_by: str | None

async def replay(
    recipe: RecipeSource,
    params: Mapping[str, object] | None = None,
    *,
    browser: Browser | None = None,
    page: Page | None = None,
    **options: Unpack[_ReplayArguments],
) -> Result:
    """Carry out a recipe, given as a path, a name in the store or a `Recipe`. Returns only on success.

    Raises `RecipeError` before a browser starts; and `ReplayFailed`, `OutcomeUnknown` or `NeedsPerson`, each with
    its `.result`. With `page` it runs in that tab, which stays open. Without that or a `browser`, one is launched for
    the run. docs/api.md lists the other arguments.
    """

async def batch(
    recipe: RecipeSource,
    rows: RowsSource,
    results: str | PathLike[str],
    *,
    browser: Browser | None = None,
    **options: Unpack[_BatchArguments],
) -> BatchResult:
    """Replay a recipe for each row of a file or a list of dicts, and write what became of each to `results`.

    Raises `UsageError` before any row runs if one is wrong. A row that fails raises nothing: see the result's `ok`.
    Called again with the same `results`, it goes on where it was. docs/batch.md lists the other arguments.
    """

def launch(
    *,
    headless: bool = True,
    profile: str | PathLike[str] | None = None,
    executable: str | PathLike[str] | None = None,
    args: Sequence[str] = ...,
    debugging_port: int | None = None,
) -> Browser:
    """Start Chrome, Chromium or Edge, and end it when the block ends.

    Without `profile` the browser starts empty and leaves nothing behind. With a name or a folder, its cookies and
    storage last from one launch to the next. `args` are further command-line flags. With `debugging_port` (0 for any)
    it also listens at `browser.address`, where every user of this machine can drive it.
    """

def connect(address: str | PathLike[str]) -> Browser:
    """Join a running browser by its http or ws address, or by its profile. It and its other tabs are left alone."""

@overload
def expect(actual: Locator, message: str | None = None) -> LocatorAssertions:
    """Assertions that wait, for 5,000 ms unless given a `timeout`. A failure begins with `message`."""

@overload
def expect(actual: Page, message: str | None = None) -> PageAssertions: ...

class APIResponse:
    """What `route.fetch()` gives: the site's answer, which the page has not seen yet."""
    async def body(self) -> bytes: ...
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    @property
    def ok(self) -> bool: ...
    async def text(self) -> str: ...
    async def json(self) -> Any: ...

class Backend:
    """A browser that lasts across calls, and whose session becomes a recipe.

        async with Backend(origins=["https://shop.example"], secrets={"password": password}) as backend:
            print(await backend.navigate("https://shop.example", reason="Open the shop"))
            print(await backend.click("e12", reason="Sign in"))
            await backend.save("sign in")

    An action returns an `Action`, or raises `StaleRef`, `UsageError`, `ReplayFailed`, `OutcomeUnknown` or
    `NeedsPerson` with a message that is meant for the model. The session goes on after any of them.
    `options` are those of `replay()`. docs/agents.md has the rest.
    """

    budget: int
    def __init__(
        self,
        browser: Browser | None = None,
        *,
        connect: str | PathLike[str] | None = None,
        goal: str = "",
        origins: Iterable[str] | None = None,
        upload_folders: Iterable[str | PathLike[str]] = ...,
        secrets: Mapping[str, str] | None = None,
        budget: int = 12000,
        **options: Unpack[_BackendArguments],
    ) -> None: ...
    @property
    def page(self) -> _Tab:
        """The current tab. `page.cdp` is its raw session."""
    @property
    def result(self) -> Result:
        """The session as a run: its `run_id` and steps and, once it has ended, its status and any `bundle`."""
    def log(self, kind: str, **data: Any) -> None:
        """Add to the run's log, as `host.<kind>`: instructions, tools, a model's answer, a retry. It is redacted."""
    async def snapshot(self, *, page: int = 1, search: str = "") -> Snapshot:
        """The current tab as text: one `page` of it, or only the lines that have every word of `search`."""
    async def screenshot(self, *, full_page: bool = False) -> bytes:
        """A PNG of the current tab, with its secrets covered."""
    async def console(self, *, search: str = "", errors: bool = False) -> str:
        """The session's latest console messages that have the words of `search`, and only `errors` if so asked."""
    async def requests(self, *, search: str = "", errors: bool = False) -> str:
        """As `console`, for requests and how they ended. Scripts, styles and images are listed only if they failed."""
    async def tabs(self) -> list[dict[str, Any]]:
        """The open tabs: `number`, `url` and `current`."""
    async def switch_tab(self, number: int) -> Snapshot: ...
    async def close_tab(self, number: int | None = None, *, reason: str) -> Action: ...
    async def navigate(self, url: str, *, reason: str, new_tab: bool = False) -> Action: ...
    async def go(self, where: Literal["back", "forward", "reload"], *, reason: str) -> Action: ...
    async def click(
        self,
        ref: str,
        *,
        reason: str,
        button: Literal["left", "middle", "right"] = "left",
        clicks: int = 1,
        modifiers: Sequence[Modifier] = ...,
        another: bool = False,
        param: str = "",
    ) -> Action:
        """A click that has already stored the same is not sent, unless `another` says that a second record is meant.

        With `param`, the words of the option or link become a parameter of the recipe.
        """
    async def type(
        self, ref: str, text: str | None = None, *, reason: str, secret: str = "", param: str = "", keys: bool = False
    ) -> Action:
        """Replace a field's text by `text`, or by the `secret` of this name. `keys` types it key by key.

        `param` names the parameter that the text becomes in a recipe. By default the field's label does.
        """
    async def select(self, ref: str, options: str | Sequence[str], *, reason: str, param: str = "") -> Action:
        """Choose options of a `<select>` by their text. `param` names the parameter that the choice becomes."""
    async def check(self, ref: str, checked: bool = True, *, reason: str, param: str = "") -> Action:
        """`param` names the parameter: true or false for a box, and the group's choice for a radio button."""
    async def fill_form(self, fields: Sequence[FieldValue], *, reason: str) -> Action:
        """Type, select and check, in this order of fields. Each becomes a step of the recipe.

        Nothing is entered if a field is badly given or its ref is stale. After a later failure, the message begins
        with the fields that were filled and those that were not tried.
        """
    async def press(self, key: str, ref: str = "", *, reason: str, another: bool = False) -> Action:
        """Press a key, such as `Enter` or `Control+a`, on an element or wherever the focus is."""
    async def hover(self, ref: str, *, reason: str) -> Action: ...
    async def drag(self, ref: str, to: str, *, reason: str) -> Action: ...
    async def scroll(self, to: str | int = "end", ref: str = "", *, reason: str) -> Action:
        """Scroll the page, or the list `ref`, to `start`, `end` or pixels from the top, so that it loads more."""
    async def upload(self, ref: str, paths: str | Sequence[str], *, reason: str, param: str = "") -> Action:
        """Give files from the host's upload folders to a file field, or to the control that opens a chooser."""
    async def download(self, ref: str, *, reason: str) -> Action:
        """Click, and wait for the file. The action's `value` lists the paths."""
    async def answer_dialog(self, *, reason: str, text: str = "", secret: str = "") -> Action:
        """Repeat the last action, and accept the confirm or prompt that it raised, a prompt with this text."""
    async def wait(self, text: str = "", *, reason: str, seconds: float | None = None) -> Action:
        """Wait until the page says `text`, which a recipe then checks too. Without it, until the network is idle."""
    async def extract(self, ref: str, name: str, *, reason: str, kind: Kind = "string", attribute: str = "") -> Action:
        """Read an element, or the list or table that it is in, into the action's `value` and a recipe's output."""
    async def recipe(self, name: str = "", description: str = "") -> Recipe:
        """The session so far, compiled as a person's demonstration would be."""
    async def save(self, name: str, description: str = "") -> Path:
        """Put `recipe()` in the store under a name that is free."""
    async def reset(self) -> None:
        """End the session and close its tabs. The next `navigate` begins another, with nothing recorded."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...
    async def open(self) -> Self:
        """For where no block can span its use, as between the cells of a notebook."""
    async def close(self) -> None: ...

class Browser:
    """What `launch()` and `connect()` give. Open pages in it, or pass it to `Recorder` or `replay()`."""
    @property
    def contexts(self) -> list[BrowserContext]:
        """Those that this program has opened and not closed."""
    def new_page(self, **options: Unpack[ContextArguments]) -> AsyncioOpening[Page]:
        """A tab in a context of its own, which closes with it."""
    def new_context(self, **options: Unpack[ContextArguments]) -> AsyncioOpening[BrowserContext]:
        """For several pages that share their cookies and storage."""
    def is_connected(self) -> bool: ...
    cdp: CDPSession
    launched: bool
    headless: bool
    version: str
    address: str | None
    def is_stray(self, frame_id: str) -> bool:
        """Whether this is a new tab with no opener, which a page of ours may yet say that it asked for."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...
    async def open(self) -> Self:
        """For where no block can span its use, as between the cells of a notebook."""
    async def close(self) -> None: ...

class BrowserContext:
    """What `new_context()` gives, and every page has as its `context`."""
    @property
    def pages(self) -> list[Page]:
        """Those that are open, popups too."""
    def new_page(self) -> AsyncioOpening[Page]: ...
    async def close(self) -> None: ...
    def set_default_timeout(self, timeout: Timeout) -> None:
        """In milliseconds, for the pages that have none of their own."""
    def set_default_navigation_timeout(self, timeout: Timeout) -> None: ...
    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """Those that would be sent to these addresses, or all of them."""
    async def add_cookies(self, cookies: Sequence[Cookie]) -> None: ...
    async def clear_cookies(
        self, *, name: Text | None = None, domain: Text | None = None, path: Text | None = None
    ) -> None: ...
    async def storage_state(self, *, path: FilePath | None = None) -> dict[str, Any]:
        """The cookies and storage. With `path` they are saved too, for the `storage_state=` of a page or a replay."""
    async def add_init_script(self, script: str | None = None, *, path: FilePath | None = None) -> None: ...
    async def expose_function(self, name: str, callback: Callable[..., object | Awaitable[object]]) -> None:
        """As `Page.expose_function`, for every page and popup."""
    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None: ...
    async def route(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        handler: Callable[[Route], object | Awaitable[object]] | Callable[[Route, Request], object | Awaitable[object]],
        *,
        times: int | None = None,
    ) -> None:
        """As `Page.route`, for every page and popup. A page's own routes are asked first."""
    async def unroute(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        handler: Callable[[Route], object | Awaitable[object]]
        | Callable[[Route, Request], object | Awaitable[object]]
        | None = None,
    ) -> None: ...
    async def unroute_all(self) -> None: ...
    def on(self, event: str, f: Callable[[Any], object | Awaitable[object]]) -> None:
        """`page`, or one of these in any page: `console`, `dialog`, and those about requests."""
    def once(self, event: str, f: Callable[[Any], object | Awaitable[object]]) -> None: ...
    def remove_listener(self, event: str, f: Callable[[Any], object | Awaitable[object]]) -> None: ...
    def expect_page(
        self, predicate: Callable[[Page], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Page]]:
        """Around what makes one of its pages open another."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...

class CDPSession:
    """Commands to, and events from, one target. The browser's own session has the id ""."""

    id: str
    closed: bool
    def send(self, command: Command[T_]) -> Coroutine[Any, Any, T_]:
        """Queue `command` at once. Commands reach the browser in the order of these calls."""
    async def call(self, method: str, params: dict[str, Any] | None = None) -> dict[str, Any]:
        """Send any protocol command by name and return its answer."""
    def on(self, event: ProtocolEvent[T_], handler: Callable[[T_], object]) -> Callable[[], None]:
        """Call `handler(params)` for each such event, in wire order, until the returned function is called.

        The handler runs inside the reader, so it must not block, and what it raises ends the connection.
        """
    @overload
    def listen(self, event: ProtocolEvent[T_], *, buffer: int = ...) -> EventStream[T_]: ...
    @overload
    def listen(self, event: str, *, buffer: int = ...) -> EventStream[dict[str, Any]]: ...

class ConsoleMessage:
    type: str
    text: str

class Dialog:
    """An alert, a confirm, a prompt or a `beforeunload`. The page is stopped until it is answered."""

    type: str
    message: str
    default_value: str
    async def accept(self, prompt_text: str | None = None) -> None: ...
    async def dismiss(self) -> None: ...

class Download:
    """Its file is deleted when the page's context closes, so keep it with `save_as`."""

    url: str
    suggested_filename: str
    async def failure(self) -> str | None:
        """Wait for its end, and say what went wrong, if anything did."""
    async def path(self) -> Path:
        """Wait for the whole file."""
    async def save_as(self, path: FilePath) -> None:
        """Wait for the whole file, and copy it."""
    async def cancel(self) -> None: ...
    async def delete(self) -> None: ...

class EventInfo(Generic[T]):
    """What an `expect_…` block gives."""
    @property
    def value(self) -> Coroutine[Any, Any, T]: ...
    def is_done(self) -> bool: ...

class EventStream(Generic[T__]):
    """Events for `async for`, from the call of `listen` until the block ends or the tab closes.

    The reader of the wire cannot wait for a slow consumer. So one event more than `buffer` holds ends the stream: those
    that were kept are given first, and then BrowserError says that the rest are lost.
    """
    async def receive(self, *, timeout: float | None = None) -> T__:
        """The next event. Raises TargetGone if none can come, and TimeoutError if none does in `timeout` seconds."""
    def close(self) -> None:
        """Stop listening. The events that have arrived can still be read."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...
    def __aiter__(self) -> Self: ...
    async def __anext__(self) -> T__: ...

class FileChooser:
    def is_multiple(self) -> bool: ...
    async def set_files(self, files: Uploads, *, timeout: Timeout = None) -> None: ...

class Frame:
    """One frame of a page, of any site. `frame_locator()` waits for a frame, which this does not."""
    @property
    def name(self) -> str:
        """The iframe's name or, if it has none, its id."""
    @property
    def page(self) -> Page: ...
    @property
    def parent_frame(self) -> Frame | None: ...
    @property
    def child_frames(self) -> list[Frame]: ...
    def is_detached(self) -> bool: ...
    @property
    def url(self) -> str: ...
    async def title(self) -> str: ...
    async def content(self) -> str:
        """Its markup as it is now."""
    async def set_content(self, html: str, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> None: ...
    async def evaluate(self, expression: str, arg: Any = None) -> Any:
        """Run an expression in the page's own world, or call a function there with `arg`. A promise is awaited."""
    async def wait_for_function(
        self,
        expression: str,
        *,
        arg: Any = None,
        timeout: Timeout = None,
        polling: float | Literal["raf"] | None = None,
    ) -> Any:
        """Run it over and over, through any navigations, until its value is true to JavaScript. Returns that."""
    async def wait_for_load_state(self, state: LoadState | None = None, *, timeout: Timeout = None) -> None:
        """Until the document has reached this state, by default `load`."""
    async def wait_for_url(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        *,
        wait_until: WaitUntil | None = None,
        timeout: Timeout = None,
    ) -> None:
        """Until its address fits a pattern, a regular expression or a function, and that document has loaded."""
    async def wait_for_timeout(self, timeout: float) -> None:
        """Sleep for so many milliseconds."""
    async def wait_for_selector(
        self, selector: str, *, timeout: Timeout = None, state: ElementState | None = None
    ) -> Locator | None:
        """Until its first match is in this state. Returns a locator for that, unless it was to go."""
    async def click(
        self,
        selector: str,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
    ) -> None: ...
    async def dblclick(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def hover(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def focus(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def fill(self, selector: str, value: str, *, timeout: Timeout = None) -> None: ...
    async def type(self, selector: str, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None: ...
    async def press(self, selector: str, key: str, *, timeout: Timeout = None) -> None: ...
    async def check(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def uncheck(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def select_option(
        self,
        selector: str,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        timeout: Timeout = None,
    ) -> list[str]: ...
    async def set_input_files(self, selector: str, files: Uploads, *, timeout: Timeout = None) -> None: ...
    async def drag_and_drop(self, source: str, target: str, *, timeout: Timeout = None) -> None: ...
    async def inner_text(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def inner_html(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def text_content(self, selector: str, *, timeout: Timeout = None) -> str | None: ...
    async def input_value(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def get_attribute(self, selector: str, name: str, *, timeout: Timeout = None) -> str | None: ...
    async def is_visible(self, selector: str) -> bool: ...
    async def is_hidden(self, selector: str) -> bool: ...
    async def is_enabled(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def is_disabled(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def is_editable(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def eval_on_selector(self, selector: str, expression: str, arg: Any = None) -> Any: ...
    async def eval_on_selector_all(self, selector: str, expression: str, arg: Any = None) -> Any: ...
    async def is_checked(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """By CSS, which goes through open shadow roots, or by `xpath=` or `text=`."""
    def frame_locator(self, selector: str) -> FrameLocator: ...
    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: Text | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Locator:
        """By ARIA role and accessible name. What is hidden from a screen reader does not count."""
    def get_by_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        """The smallest elements that say the text."""
    def get_by_label(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_placeholder(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_alt_text(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_title(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_test_id(self, test_id: Text) -> Locator:
        """By the whole of its `data-testid`."""

class FrameLocator:
    """The document in an iframe, of any site."""
    @property
    def owner(self) -> Locator:
        """The iframe element."""
    @property
    def first(self) -> FrameLocator: ...
    @property
    def last(self) -> FrameLocator: ...
    def nth(self, index: int) -> FrameLocator: ...
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """By CSS, which goes through open shadow roots, or by `xpath=` or `text=`."""
    def frame_locator(self, selector: str) -> FrameLocator: ...
    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: Text | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Locator:
        """By ARIA role and accessible name. What is hidden from a screen reader does not count."""
    def get_by_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        """The smallest elements that say the text."""
    def get_by_label(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_placeholder(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_alt_text(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_title(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_test_id(self, test_id: Text) -> Locator:
        """By the whole of its `data-testid`."""

class Keyboard:
    """Keys go to whatever has the focus. A `delay` is in milliseconds."""
    async def down(self, key: str) -> None: ...
    async def up(self, key: str) -> None: ...
    async def press(self, key: str, *, delay: float | None = None) -> None:
        """A key with its modifiers, such as `Enter` or `Control+a`."""
    async def type(self, text: str, *, delay: float | None = None) -> None: ...
    async def insert_text(self, text: str) -> None:
        """In one edit, with no key."""

class Locator:
    """What acts on or reads one element waits for it, and refuses if several match. A `timeout` is in milliseconds."""
    @property
    def page(self) -> Page: ...
    @property
    def first(self) -> Locator: ...
    @property
    def last(self) -> Locator: ...
    @property
    def content_frame(self) -> FrameLocator:
        """The document in this iframe."""
    def nth(self, index: int) -> Locator:
        """From 0."""
    def filter(
        self,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
        visible: bool | None = None,
    ) -> Locator:
        """`has` and `has_not` are looked for inside each element."""
    def and_(self, locator: Locator) -> Locator: ...
    def or_(self, locator: Locator) -> Locator: ...
    async def count(self) -> int: ...
    async def all(self) -> list[Locator]: ...
    async def all_inner_texts(self) -> list[str]: ...
    async def all_text_contents(self) -> list[str]: ...
    async def evaluate_all(self, expression: str, arg: Any = None) -> Any:
        """Call a function in the page with the list of elements, and `arg`."""
    async def inner_text(self, *, timeout: Timeout = None) -> str: ...
    async def text_content(self, *, timeout: Timeout = None) -> str | None: ...
    async def inner_html(self, *, timeout: Timeout = None) -> str: ...
    async def input_value(self, *, timeout: Timeout = None) -> str: ...
    async def get_attribute(self, name: str, *, timeout: Timeout = None) -> str | None: ...
    async def is_visible(self, *, timeout: Timeout = None) -> bool:
        """It does not wait."""
    async def is_hidden(self, *, timeout: Timeout = None) -> bool:
        """It does not wait."""
    async def is_enabled(self, *, timeout: Timeout = None) -> bool: ...
    async def is_disabled(self, *, timeout: Timeout = None) -> bool: ...
    async def is_editable(self, *, timeout: Timeout = None) -> bool: ...
    async def is_checked(self, *, timeout: Timeout = None) -> bool: ...
    async def bounding_box(self, *, timeout: Timeout = None) -> FloatRect | None:
        """In the tab's viewport. None if it is not displayed."""
    async def evaluate(self, expression: str, arg: Any = None, *, timeout: Timeout = None) -> Any:
        """Call a function in the page with the element, and `arg`."""
    async def screenshot(
        self,
        *,
        timeout: Timeout = None,
        type: ImageType | None = None,
        path: FilePath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
    ) -> bytes: ...
    async def wait_for(self, *, timeout: Timeout = None, state: ElementState | None = None) -> None:
        """Until it is in this state, by default `visible`. One that is not there is `hidden` too."""
    async def click(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        """Once it is enabled, still and uncovered. `force` leaves those checks out, and `trial` makes only them."""
    async def dblclick(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        trial: bool | None = None,
    ) -> None: ...
    async def hover(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None: ...
    async def fill(self, value: str, *, timeout: Timeout = None, force: bool | None = None) -> None:
        """Replace the field's text, and see that it keeps it. With `force` it may reformat it or pass it on."""
    async def clear(self, *, timeout: Timeout = None, force: bool | None = None) -> None: ...
    async def press(
        self, key: str, *, delay: float | None = None, timeout: Timeout = None, no_wait_after: bool | None = None
    ) -> None:
        """Focus it, and press a key with its modifiers, such as `Enter` or `Control+a`."""
    async def press_sequentially(self, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None:
        """Focus it, and type key by key."""
    async def type(self, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None:
        """The older name of `press_sequentially`."""
    async def set_checked(
        self,
        checked: bool,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        """Click it unless it is in that state already, and see that it takes the state."""
    async def check(
        self,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None: ...
    async def uncheck(
        self,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None: ...
    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
    ) -> list[str]:
        """Choose in a `<select>`, and return the values chosen. A `value` that no option has is taken as a label."""
    async def set_input_files(self, files: Uploads, *, timeout: Timeout = None) -> None:
        """Give a file field these files. An empty list clears it."""
    async def drag_to(
        self,
        target: Locator,
        *,
        timeout: Timeout = None,
        source_position: Position | None = None,
        target_position: Position | None = None,
    ) -> None: ...
    async def focus(self, *, timeout: Timeout = None) -> None: ...
    async def blur(self, *, timeout: Timeout = None) -> None: ...
    async def scroll_into_view_if_needed(self, *, timeout: Timeout = None) -> None: ...
    async def dispatch_event(
        self, type: str, event_init: dict[str, Any] | None = None, *, timeout: Timeout = None
    ) -> None:
        """An event made by script, which no check precedes."""
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """By CSS, which goes through open shadow roots, or by `xpath=` or `text=`."""
    def frame_locator(self, selector: str) -> FrameLocator: ...
    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: Text | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Locator:
        """By ARIA role and accessible name. What is hidden from a screen reader does not count."""
    def get_by_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        """The smallest elements that say the text."""
    def get_by_label(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_placeholder(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_alt_text(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_title(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_test_id(self, test_id: Text) -> Locator:
        """By the whole of its `data-testid`."""

class LocatorAssertions:
    """An element that is not there is hidden, and not attached. Every other assertion on one element waits for it."""
    async def to_be_visible(self, *, visible: bool = True, timeout: Timeout = None) -> None: ...
    async def not_to_be_visible(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_hidden(self, *, timeout: Timeout = None) -> None: ...
    async def not_to_be_hidden(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_attached(self, *, attached: bool = True, timeout: Timeout = None) -> None: ...
    async def not_to_be_attached(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_enabled(self, *, enabled: bool = True, timeout: Timeout = None) -> None: ...
    async def not_to_be_enabled(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_disabled(self, *, timeout: Timeout = None) -> None: ...
    async def not_to_be_disabled(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_checked(self, *, checked: bool = True, timeout: Timeout = None) -> None: ...
    async def not_to_be_checked(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_editable(self, *, editable: bool = True, timeout: Timeout = None) -> None: ...
    async def not_to_be_editable(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_focused(self, *, timeout: Timeout = None) -> None: ...
    async def not_to_be_focused(self, *, timeout: Timeout = None) -> None: ...
    async def to_be_empty(self, *, timeout: Timeout = None) -> None: ...
    async def not_to_be_empty(self, *, timeout: Timeout = None) -> None: ...
    async def to_have_count(self, count: int, *, timeout: Timeout = None) -> None: ...
    async def not_to_have_count(self, count: int, *, timeout: Timeout = None) -> None: ...
    async def to_have_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        """The whole text, but for its white space. A list has one for each match."""
    async def not_to_have_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None: ...
    async def to_contain_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        """A part of the text. A list is for some of the matches, in their order."""
    async def not_to_contain_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None: ...
    async def to_have_value(self, value: Text, *, timeout: Timeout = None) -> None: ...
    async def not_to_have_value(self, value: Text, *, timeout: Timeout = None) -> None: ...
    async def to_have_attribute(self, name: str, value: Text, *, timeout: Timeout = None) -> None: ...
    async def not_to_have_attribute(self, name: str, value: Text, *, timeout: Timeout = None) -> None: ...
    async def to_have_class(self, expected: Text, *, timeout: Timeout = None) -> None:
        """The whole of its `class` attribute."""
    async def not_to_have_class(self, expected: Text, *, timeout: Timeout = None) -> None: ...

class Mouse:
    """Places are CSS pixels from the top left of the viewport. Nothing checks what is there."""
    async def move(self, x: float, y: float, *, steps: int | None = None) -> None: ...
    async def down(self, *, button: MouseButton | None = None, click_count: int | None = None) -> None: ...
    async def up(self, *, button: MouseButton | None = None, click_count: int | None = None) -> None: ...
    async def click(
        self,
        x: float,
        y: float,
        *,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
    ) -> None: ...
    async def dblclick(
        self, x: float, y: float, *, delay: float | None = None, button: MouseButton | None = None
    ) -> None: ...
    async def wheel(self, delta_x: float, delta_y: float) -> None: ...

class Page:
    """A tab. Every `timeout` here is in milliseconds, or a `timedelta`.

    Its calls have a replay's checks, deadlines and evidence, and are outside the ledger: a click that is made twice is
    sent twice. For what must happen once, use `replay(…, page=page)`.
    """

    keyboard: Keyboard
    mouse: Mouse
    @property
    def cdp(self) -> CDPSession:
        """The tab's raw session."""
    @property
    def id(self) -> str:
        """The tab's target id."""
    @property
    def context(self) -> BrowserContext:
        """What it shares with its popups, such as the cookies."""
    @property
    def main_frame(self) -> Frame: ...
    @property
    def frames(self) -> list[Frame]: ...
    @property
    def viewport_size(self) -> ViewportSize | None: ...
    def frame(self, name: str | None = None, *, url: Text | None = None) -> Frame | None:
        """The frame with this name, or whose address fits, as things stand."""
    async def opener(self) -> Page | None:
        """The page that opened this one, while that is open."""
    def is_closed(self) -> bool: ...
    async def close(self) -> None:
        """Give a write that is under way a moment for its answer, and close the tab."""
    async def bring_to_front(self) -> None: ...
    def set_default_timeout(self, timeout: Timeout) -> None:
        """In milliseconds. It is 30,000 at first."""
    def set_default_navigation_timeout(self, timeout: Timeout) -> None: ...
    async def set_viewport_size(self, viewport_size: ViewportSize) -> None: ...
    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """For every request of this page, to whatever site."""
    async def add_init_script(self, script: str | None = None, *, path: FilePath | None = None) -> None:
        """Run it in every document to come, before the document's own scripts."""
    async def expose_function(self, name: str, callback: Callable[..., object | Awaitable[object]]) -> None:
        """Give every frame, of any site, a function that promises `callback`'s result. JSON values travel."""
    async def emulate_media(
        self,
        *,
        media: Literal["print", "screen"] | None = None,
        color_scheme: Literal["dark", "light"] | None = None,
        reduced_motion: Literal["no-preference", "reduce"] | None = None,
    ) -> None:
        """What is left out is no longer emulated."""
    async def goto(
        self, url: str, *, timeout: Timeout = None, wait_until: WaitUntil | None = None, referer: str | None = None
    ) -> Response | None:
        """Open an address, and wait for its `load`. An error status is no failure: the response has it."""
    async def reload(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None:
        """It refuses where that would send a form again."""
    async def go_back(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None: ...
    async def go_forward(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None: ...
    async def route(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        handler: Callable[[Route], object | Awaitable[object]] | Callable[[Route, Request], object | Awaitable[object]],
        *,
        times: int | None = None,
    ) -> None:
        """Hand the requests that fit to `handler`. The route that was set last is asked first."""
    async def unroute(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        handler: Callable[[Route], object | Awaitable[object]]
        | Callable[[Route, Request], object | Awaitable[object]]
        | None = None,
    ) -> None: ...
    async def unroute_all(self) -> None: ...
    async def screenshot(
        self,
        *,
        timeout: Timeout = None,
        type: ImageType | None = None,
        path: FilePath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
        full_page: bool | None = None,
        clip: FloatRect | None = None,
    ) -> bytes:
        """The page as it is, with nothing masked."""
    async def pdf(
        self,
        *,
        scale: float | None = None,
        display_header_footer: bool | None = None,
        header_template: str | None = None,
        footer_template: str | None = None,
        print_background: bool | None = None,
        landscape: bool | None = None,
        page_ranges: str | None = None,
        format: str | None = None,
        width: str | float | None = None,
        height: str | float | None = None,
        prefer_css_page_size: bool | None = None,
        margin: PdfMargins | None = None,
        path: FilePath | None = None,
        outline: bool | None = None,
        tagged: bool | None = None,
    ) -> bytes:
        """The page as it prints. `format` is a paper's name, such as `A4`."""
    @overload
    def on(self, event: _PageEvent, f: Callable[[Page], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: _RequestEvent, f: Callable[[Request], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["response"], f: Callable[[Response], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["console"], f: Callable[[ConsoleMessage], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["dialog"], f: Callable[[Dialog], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["download"], f: Callable[[Download], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["filechooser"], f: Callable[[FileChooser], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["framenavigated"], f: Callable[[Frame], object | Awaitable[object]]) -> None: ...
    @overload
    def on(self, event: Literal["pageerror"], f: Callable[[PageError], object | Awaitable[object]]) -> None: ...
    def once(self, event: str, f: Callable[[Any], object | Awaitable[object]]) -> None: ...
    def remove_listener(self, event: str, f: Callable[[Any], object | Awaitable[object]]) -> None: ...
    def expect_event(
        self, event: str, predicate: Callable[[Any], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        """Around what causes the event. The block ends once that has come, and `await info.value` gives it."""
    async def wait_for_event(
        self, event: str, predicate: Callable[[Any], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> Any: ...
    def expect_popup(
        self, predicate: Callable[[Page], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Page]]: ...
    def expect_download(
        self, predicate: Callable[[Download], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Download]]: ...
    def expect_file_chooser(
        self, predicate: Callable[[FileChooser], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[FileChooser]]: ...
    def expect_console_message(
        self, predicate: Callable[[ConsoleMessage], bool | Awaitable[bool]] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[ConsoleMessage]]: ...
    def expect_request(
        self, url_or_predicate: Text | Callable[[Request], bool | Awaitable[bool]], *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Request]]: ...
    def expect_response(
        self, url_or_predicate: Text | Callable[[Response], bool | Awaitable[bool]], *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Response]]: ...
    def expect_navigation(
        self,
        *,
        url: Text | Callable[[str], bool | Awaitable[bool]] | None = None,
        wait_until: WaitUntil | None = None,
        timeout: Timeout = None,
    ) -> AbstractAsyncContextManager[EventInfo[Response | None]]: ...
    @property
    def url(self) -> str: ...
    async def title(self) -> str: ...
    async def content(self) -> str:
        """Its markup as it is now."""
    async def set_content(self, html: str, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> None: ...
    async def evaluate(self, expression: str, arg: Any = None) -> Any:
        """Run an expression in the page's own world, or call a function there with `arg`. A promise is awaited."""
    async def wait_for_function(
        self,
        expression: str,
        *,
        arg: Any = None,
        timeout: Timeout = None,
        polling: float | Literal["raf"] | None = None,
    ) -> Any:
        """Run it over and over, through any navigations, until its value is true to JavaScript. Returns that."""
    async def wait_for_load_state(self, state: LoadState | None = None, *, timeout: Timeout = None) -> None:
        """Until the document has reached this state, by default `load`."""
    async def wait_for_url(
        self,
        url: Text | Callable[[str], bool | Awaitable[bool]],
        *,
        wait_until: WaitUntil | None = None,
        timeout: Timeout = None,
    ) -> None:
        """Until its address fits a pattern, a regular expression or a function, and that document has loaded."""
    async def wait_for_timeout(self, timeout: float) -> None:
        """Sleep for so many milliseconds."""
    async def wait_for_selector(
        self, selector: str, *, timeout: Timeout = None, state: ElementState | None = None
    ) -> Locator | None:
        """Until its first match is in this state. Returns a locator for that, unless it was to go."""
    async def click(
        self,
        selector: str,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
    ) -> None: ...
    async def dblclick(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def hover(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def focus(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def fill(self, selector: str, value: str, *, timeout: Timeout = None) -> None: ...
    async def type(self, selector: str, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None: ...
    async def press(self, selector: str, key: str, *, timeout: Timeout = None) -> None: ...
    async def check(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def uncheck(self, selector: str, *, timeout: Timeout = None) -> None: ...
    async def select_option(
        self,
        selector: str,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        timeout: Timeout = None,
    ) -> list[str]: ...
    async def set_input_files(self, selector: str, files: Uploads, *, timeout: Timeout = None) -> None: ...
    async def drag_and_drop(self, source: str, target: str, *, timeout: Timeout = None) -> None: ...
    async def inner_text(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def inner_html(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def text_content(self, selector: str, *, timeout: Timeout = None) -> str | None: ...
    async def input_value(self, selector: str, *, timeout: Timeout = None) -> str: ...
    async def get_attribute(self, selector: str, name: str, *, timeout: Timeout = None) -> str | None: ...
    async def is_visible(self, selector: str) -> bool: ...
    async def is_hidden(self, selector: str) -> bool: ...
    async def is_enabled(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def is_disabled(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def is_editable(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    async def eval_on_selector(self, selector: str, expression: str, arg: Any = None) -> Any: ...
    async def eval_on_selector_all(self, selector: str, expression: str, arg: Any = None) -> Any: ...
    async def is_checked(self, selector: str, *, timeout: Timeout = None) -> bool: ...
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """By CSS, which goes through open shadow roots, or by `xpath=` or `text=`."""
    def frame_locator(self, selector: str) -> FrameLocator: ...
    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: Text | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Locator:
        """By ARIA role and accessible name. What is hidden from a screen reader does not count."""
    def get_by_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        """The smallest elements that say the text."""
    def get_by_label(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_placeholder(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_alt_text(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_title(self, text: Text, *, exact: bool | None = None) -> Locator: ...
    def get_by_test_id(self, test_id: Text) -> Locator:
        """By the whole of its `data-testid`."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...

class PageAssertions:
    """A text must be the whole of it. A compiled regular expression is searched for."""
    async def to_have_title(self, title_or_reg_exp: Text, *, timeout: Timeout = None) -> None: ...
    async def not_to_have_title(self, title_or_reg_exp: Text, *, timeout: Timeout = None) -> None: ...
    async def to_have_url(self, url_or_reg_exp: Text, *, timeout: Timeout = None) -> None: ...
    async def not_to_have_url(self, url_or_reg_exp: Text, *, timeout: Timeout = None) -> None: ...

class Recorder:
    """Opens `url` in a new tab, and records what is done there and in the tabs that it opens.

        async with Recorder(browser, "https://expenses.example/new") as recorder:
            await recorder.wait()
        recorder.save("expense.yaml")

    With `events`, a path, the events are saved there as they come. With a `page` in place of `url`, that tab is
    recorded as it stands, and stays open. With `tabs`, a whole group is watched that is about to be driven.
    `on_change` is called, some times a second at most, when there is news. `toolbar` shows
    one in the page. `RecorderOptions` lists the other arguments.
    """

    name: str
    def __init__(
        self,
        browser: Browser,
        url: str | None = None,
        *,
        name: str = "",
        events: str | PathLike[str] | None = None,
        page: _Tab | Page | None = None,
        on_change: Callable[[], object] | None = None,
        toolbar: bool = False,
        **setup: Unpack[RecorderArguments],
    ) -> None: ...
    @property
    def recipe(self) -> Recipe:
        """What has been recorded so far. Repeated steps become a loop once the recording has ended."""
    @property
    def warnings(self) -> tuple[str, ...]:
        """What the recipe cannot repeat, and anything else that went wrong."""
    @property
    def compiled(self) -> Compiled: ...
    @property
    def events(self) -> list[Event]:
        """The events, with their secrets taken out."""
    @property
    def page(self) -> _Tab:
        """The tab that recording began in."""
    @property
    def paused(self) -> bool: ...
    @property
    def can_undo(self) -> bool: ...
    async def wait(self) -> None:
        """Wait until `stop` is called, or the person has closed every recorded tab or the browser."""
    def stop(self) -> None: ...
    def pause(self) -> None:
        """Until `resume`, nothing is recorded."""
    def resume(self) -> None: ...
    def undo(self) -> Step | None:
        """Take the last step out of the recipe, and return it. The page stays as it is, and so does the first step."""
    def mark(self, meaning: Meaning, *, step: int = ..., element: int = 0, text: str = "") -> None:
        """Overrule the compiler about a step (an index), or about every step on an element (a page script's `refOf`).

        `text` is a parameter's name or type, or what a check looks for.
        """
    def insert(self, step: Step, *, output_type: Any = "string") -> None:
        """Add a ready-made step, such as an `extract`, after those recorded so far. Its `bind` becomes an output."""
    def save(
        self,
        path: str | PathLike[str],
        *,
        recipe: Recipe | None = None,
        reason: str = "recorded",
        secrets: Mapping[str, str] | None = None,
    ) -> Path:
        """Write the recipe to `path` as a new version, and the events beside it.

        `recipe` stands in for the recorded one, as after an edit. `secrets` are values, by name, that the events must
        not show although nobody typed them.
        """
    async def settle(self) -> None:
        """Wait until the pages have told all that they know, and writes in flight have had a moment to be answered."""
    async def conclude(self) -> None:
        """Make `recipe` what it would be if recording ended now."""
    async def __aenter__(self) -> Self: ...
    async def __aexit__(self, kind: object, error: object, traceback: object) -> None: ...
    async def open(self) -> Self:
        """For where no block can span its use, as between the cells of a notebook."""
    async def close(self) -> None: ...

class Request:
    @property
    def url(self) -> str: ...
    @property
    def method(self) -> str: ...
    @property
    def resource_type(self) -> str:
        """`document`, `script`, `image`, `xhr`, `fetch` and so on."""
    @property
    def headers(self) -> dict[str, str]:
        """By their names in lower case."""
    @property
    def post_data(self) -> str | None: ...
    @property
    def post_data_json(self) -> Any:
        """The body as JSON or, if it is a form's, as a dict of the fields."""
    @property
    def failure(self) -> str | None:
        """The browser's word for why it failed, if it has."""
    @property
    def redirected_from(self) -> Request | None: ...
    def is_navigation_request(self) -> bool: ...
    async def response(self) -> Response | None:
        """Wait for it. None means that the request failed."""

class Response:
    @property
    def request(self) -> Request: ...
    async def body(self) -> bytes:
        """Wait for the whole of it."""
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    @property
    def ok(self) -> bool: ...
    async def text(self) -> str: ...
    async def json(self) -> Any: ...

class Route:
    """A request that is paused for a handler, which ends it with `fulfill`, `abort`, `continue_` or `fallback`."""
    @property
    def request(self) -> Request: ...
    async def fulfill(
        self,
        *,
        status: int | None = None,
        headers: Mapping[str, str] | None = None,
        body: str | bytes | None = None,
        json: Any = None,
        path: FilePath | None = None,
        content_type: str | None = None,
        response: APIResponse | None = None,
    ) -> None:
        """Answer it in the site's place. What is not given comes from `response`, if there is one."""
    async def abort(self, error_code: str | None = None) -> None:
        """Fail it, as `failed`, `aborted`, `timedout`, `connectionrefused` or another of the browser's reasons."""
    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> None:
        """Send it, with these changes, past any other route."""
    async def fallback(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> None:
        """Leave it, with these changes, to the route that was set before this one. After the last it is sent."""
    async def fetch(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> APIResponse:
        """Send it, and get the answer before the page does, to pass on with `fulfill(response=…)`."""

class Toolbox:
    """The tools of an open `Backend`: the browser's, those that manage recipes, and one for each stored recipe."""
    def __init__(self, backend: Backend) -> None: ...
    @property
    def instructions(self) -> str:
        """For the model's system prompt."""
    def tools(self) -> list[Tool]:
        """As things stand: saving a recipe adds one."""
    def openai_tools(self) -> list[Any]:
        """For the `tools` argument of a chat completion. A recipe that finds no room is left to `recipe_replay`."""
    async def call(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> ToolReply:
        """Run a tool, with its arguments as a dict or as JSON. What goes wrong is in the reply, for the model."""

class _Tab:
    id: str
    cdp: CDPSession
    @property
    def url(self) -> str: ...
    async def close(self) -> None: ...
