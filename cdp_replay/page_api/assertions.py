"""`expect()`: assertions that look again until they hold."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, overload
from urllib.parse import urljoin

import trio

from cdp_replay.errors import ExpectationFailed, PageTimeout, UsageError
from cdp_replay.page import locating
from cdp_replay.page.locating import Question
from cdp_replay.page_api import finding, loading
from cdp_replay.page_api.attempts import Attempt, Refused
from cdp_replay.page_api.locator import Locator, Searchable
from cdp_replay.page_api.page import Page
from cdp_replay.page_api.values import Text, Timeout

_DEFAULT_MS = 5000
_LOOK_AGAIN_SECONDS = 0.04
_LONGEST_SHOWN = 300


@overload
def expect(actual: Locator, message: str | None = None) -> LocatorAssertions:
    """Assertions that wait, for 5,000 ms unless given a `timeout`. A failure begins with `message`."""


@overload
def expect(actual: Page, message: str | None = None) -> PageAssertions: ...


def expect(actual: Locator | Page, message: str | None = None) -> LocatorAssertions | PageAssertions:
    """Assertions that wait, for 5,000 ms unless given a `timeout`. A failure begins with `message`."""
    if not isinstance(actual, Locator | Page):
        raise UsageError(f"`expect()` takes a locator or a page, not a {type(actual).__name__}.")
    return (LocatorAssertions if isinstance(actual, Locator) else PageAssertions)(actual, message)


class _Observed(NamedTuple):
    holds: bool | None
    """None is for an element that is not there, of which neither the assertion nor its opposite is true."""
    said: str


class _Assertions:
    def __init__(self, subject: Searchable, message: str | None) -> None:
        self._driver, self._chain, self._message = subject._driver, subject._chain, message

    async def _insist(
        self, name: str, wanted: bool, timeout: Timeout, observe: Callable[[Attempt], Awaitable[_Observed]]
    ) -> None:
        async def work(attempt: Attempt) -> None:
            while (observed := await observe(attempt)).holds is not wanted:
                attempt.note("not_found" if observed.holds is None else "check_failed", observed.said)
                await attempt.pause()
                await trio.sleep(_LOOK_AGAIN_SECONDS)

        call = f"expect({self._chain.written}).{name}()"
        try:
            await self._driver.ask(self._driver.attempt(call, _DEFAULT_MS if timeout is None else timeout), work)
        except PageTimeout as late:
            message = f"{self._message}\n{late.message}" if self._message else late.message
            raise ExpectationFailed(message, late.code, late.bundle) from None

    def _compared(self, holds: bool, what: str, actual: object, expected: object, wanted: bool) -> _Observed:
        # A secret that was cut short or escaped would no longer be known for one.
        shown, asked = (self._shown(each)[:_LONGEST_SHOWN] for each in (actual, expected))
        return _Observed(holds, f"its {what} is {shown}, and should {'' if wanted else 'not '}fit {asked}")

    def _shown(self, value: object) -> str:
        scrub = self._driver.shared.redactor.scrub
        if isinstance(value, list):
            return f"[{', '.join(map(self._shown, value))}]"
        if isinstance(value, re.Pattern):
            return f"/{scrub(value.pattern)}/"
        return repr(scrub(value) if isinstance(value, str) else value)


class PageAssertions(_Assertions):
    """A text must be the whole of it. A compiled regular expression is searched for."""

    async def to_have_title(self, title_or_reg_exp: Text, *, timeout: Timeout = None) -> None:
        await self._title("to_have_title", True, title_or_reg_exp, timeout)

    async def not_to_have_title(self, title_or_reg_exp: Text, *, timeout: Timeout = None) -> None:
        await self._title("not_to_have_title", False, title_or_reg_exp, timeout)

    async def to_have_url(self, url_or_reg_exp: Text, *, timeout: Timeout = None) -> None:
        await self._url("to_have_url", True, url_or_reg_exp, timeout)

    async def not_to_have_url(self, url_or_reg_exp: Text, *, timeout: Timeout = None) -> None:
        await self._url("not_to_have_url", False, url_or_reg_exp, timeout)

    async def _title(self, name: str, wanted: bool, expected: Text, timeout: Timeout) -> None:
        fits = text_test(expected)

        async def observe(attempt: Attempt) -> _Observed:
            title = await loading.in_a_document(attempt, self._chain.frame, locating.title)
            return self._compared(fits(title), "title", title, expected, wanted)

        await self._insist(name, wanted, timeout, observe)

    async def _url(self, name: str, wanted: bool, expected: Text, timeout: Timeout) -> None:
        if isinstance(expected, str):
            expected = re.sub(r"^https?://[^/?#]+$", r"\g<0>/", urljoin(self._driver.shared.base_url, expected))
        fits = text_test(expected, squashes=False)

        async def observe(attempt: Attempt) -> _Observed:
            url = self._chain.frame.url or "about:blank"
            return self._compared(fits(url), "address", url, expected, wanted)

        await self._insist(name, wanted, timeout, observe)


class LocatorAssertions(_Assertions):
    """An element that is not there is hidden, and not attached. Every other assertion on one element waits for it."""

    async def to_be_visible(self, *, visible: bool = True, timeout: Timeout = None) -> None:
        await self._state("to_be_visible", "visible", visible, timeout)

    async def not_to_be_visible(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_visible", "visible", False, timeout)

    async def to_be_hidden(self, *, timeout: Timeout = None) -> None:
        await self._state("to_be_hidden", "visible", False, timeout)

    async def not_to_be_hidden(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_hidden", "visible", True, timeout)

    async def to_be_attached(self, *, attached: bool = True, timeout: Timeout = None) -> None:
        await self._state("to_be_attached", "attached", attached, timeout)

    async def not_to_be_attached(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_attached", "attached", False, timeout)

    async def to_be_enabled(self, *, enabled: bool = True, timeout: Timeout = None) -> None:
        await self._state("to_be_enabled", "disabled", not enabled, timeout)

    async def not_to_be_enabled(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_enabled", "disabled", True, timeout)

    async def to_be_disabled(self, *, timeout: Timeout = None) -> None:
        await self._state("to_be_disabled", "disabled", True, timeout)

    async def not_to_be_disabled(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_disabled", "disabled", False, timeout)

    async def to_be_checked(self, *, checked: bool = True, timeout: Timeout = None) -> None:
        await self._state("to_be_checked", "checked", checked, timeout)

    async def not_to_be_checked(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_checked", "checked", False, timeout)

    async def to_be_editable(self, *, editable: bool = True, timeout: Timeout = None) -> None:
        await self._state("to_be_editable", "editable", editable, timeout)

    async def not_to_be_editable(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_editable", "editable", False, timeout)

    async def to_be_focused(self, *, timeout: Timeout = None) -> None:
        await self._state("to_be_focused", "focused", True, timeout)

    async def not_to_be_focused(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_focused", "focused", False, timeout)

    async def to_be_empty(self, *, timeout: Timeout = None) -> None:
        await self._state("to_be_empty", "empty", True, timeout)

    async def not_to_be_empty(self, *, timeout: Timeout = None) -> None:
        await self._state("not_to_be_empty", "empty", False, timeout)

    async def to_have_count(self, count: int, *, timeout: Timeout = None) -> None:
        await self._count("to_have_count", True, count, timeout)

    async def not_to_have_count(self, count: int, *, timeout: Timeout = None) -> None:
        await self._count("not_to_have_count", False, count, timeout)

    async def to_have_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        """The whole text, but for its white space. A list has one for each match."""
        await self._text("to_have_text", True, expected, use_inner_text, ignore_case, timeout, is_part=False)

    async def not_to_have_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        await self._text("not_to_have_text", False, expected, use_inner_text, ignore_case, timeout, is_part=False)

    async def to_contain_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        """A part of the text. A list is for some of the matches, in their order."""
        await self._text("to_contain_text", True, expected, use_inner_text, ignore_case, timeout, is_part=True)

    async def not_to_contain_text(
        self,
        expected: Text | Sequence[Text],
        *,
        use_inner_text: bool = False,
        ignore_case: bool | None = None,
        timeout: Timeout = None,
    ) -> None:
        await self._text("not_to_contain_text", False, expected, use_inner_text, ignore_case, timeout, is_part=True)

    async def to_have_value(self, value: Text, *, timeout: Timeout = None) -> None:
        await self._held("to_have_value", True, "", value, timeout)

    async def not_to_have_value(self, value: Text, *, timeout: Timeout = None) -> None:
        await self._held("not_to_have_value", False, "", value, timeout)

    async def to_have_attribute(self, name: str, value: Text, *, timeout: Timeout = None) -> None:
        await self._held("to_have_attribute", True, name, value, timeout)

    async def not_to_have_attribute(self, name: str, value: Text, *, timeout: Timeout = None) -> None:
        await self._held("not_to_have_attribute", False, name, value, timeout)

    async def to_have_class(self, expected: Text, *, timeout: Timeout = None) -> None:
        """The whole of its `class` attribute."""
        await self._held("to_have_class", True, "class", expected, timeout)

    async def not_to_have_class(self, expected: Text, *, timeout: Timeout = None) -> None:
        await self._held("not_to_have_class", False, "class", expected, timeout)

    async def _of_one(
        self,
        name: str,
        wanted: bool,
        timeout: Timeout,
        question: Question,
        judge: Callable[[Any], _Observed],
        detail: str = "",
    ) -> None:
        async def observe(attempt: Attempt) -> _Observed:
            answers = (await finding.look(attempt, self._chain, question, detail)).answers
            if not answers:
                return _Observed(False if question in ("visible", "attached") else None, "no element matches")
            return judge(answers[0])

        await self._insist(name, wanted, timeout, observe)

    async def _state(self, name: str, state: Question, wanted: bool, timeout: Timeout) -> None:
        def judge(answer: bool | None) -> _Observed:
            if answer is None:
                raise Refused("bad_step", f"its element is not of a kind that can be {state}")
            return _Observed(answer, f"it is {'' if answer else 'not '}{state}")

        await self._of_one(name, bool(wanted), timeout, state, judge)

    async def _count(self, name: str, wanted: bool, count: int, timeout: Timeout) -> None:
        if not isinstance(count, int):
            raise UsageError(f"`{name}()` takes a whole number, not {count!r}.")

        async def observe(attempt: Attempt) -> _Observed:
            found = (await finding.look(attempt, self._chain, "", of_all=True)).located["count"]
            return self._compared(found == count, "count", found, count, wanted)

        await self._insist(name, wanted, timeout, observe)

    async def _text(
        self,
        name: str,
        wanted: bool,
        expected: Text | Sequence[Text],
        use_inner_text: bool,
        ignore_case: bool | None,
        timeout: Timeout,
        *,
        is_part: bool,
    ) -> None:
        question: Question = "inner_text" if use_inner_text else "text"
        if isinstance(expected, str) or not isinstance(expected, Sequence):
            fits = text_test(expected, is_part=is_part, ignore_case=ignore_case)
            await self._of_one(
                name, wanted, timeout, question, lambda text: self._compared(fits(text), "text", text, expected, wanted)
            )
            return
        tests = [text_test(each, is_part=is_part, ignore_case=ignore_case) for each in expected]

        async def observe(attempt: Attempt) -> _Observed:
            texts = (await finding.look(attempt, self._chain, question, of_all=True)).answers
            remaining = iter(texts)
            holds = (is_part or len(texts) == len(tests)) and all(any(map(test, remaining)) for test in tests)
            return self._compared(holds, "text", texts, list(expected), wanted)

        await self._insist(name, wanted, timeout, observe)

    async def _held(self, name: str, wanted: bool, attribute: str, expected: Text, timeout: Timeout) -> None:
        """With no `attribute`, it is about a field's value."""
        fits = text_test(expected, squashes=False)

        def judge(answer: tuple[str | None, bool]) -> _Observed:
            held, is_secret = answer
            if held is None and not attribute:
                raise Refused("bad_step", "its element is not an input, a textarea or a select")
            holds = held is not None and fits(held)
            if is_secret:
                return _Observed(holds, f"its value, a secret, {'fits' if holds else 'does not fit'}")
            return self._compared(holds, attribute or "value", held, expected, wanted)

        await self._of_one(name, wanted, timeout, "held", judge, attribute)


def text_test(
    expected: Text, *, is_part: bool = False, ignore_case: bool | None = None, squashes: bool = True
) -> Callable[[str], bool]:
    """A regular expression gets the text as it is."""
    if isinstance(expected, re.Pattern):
        flags = expected.flags if ignore_case is None else expected.flags & ~re.IGNORECASE | re.IGNORECASE * ignore_case
        pattern = re.compile(expected.pattern, flags)
        return lambda text: pattern.search(text) is not None
    if not isinstance(expected, str):
        raise UsageError(f"Give a text or a compiled regular expression to expect, not a {type(expected).__name__}.")

    def plain(text: str) -> str:
        text = " ".join(re.sub("[\u200b\u00ad]", "", text).split()) if squashes else text
        return text.lower() if ignore_case else text

    wanted = plain(expected)
    return lambda text: wanted in plain(text) if is_part else wanted == plain(text)
