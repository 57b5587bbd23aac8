"""A healer is a callable from a question to a reply. This one asks an OpenAI-compatible endpoint."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

import attrs
import trio

from cdp_replay.errors import CdpReplayError, UsageError

NOT_CONFIGURED = "no model is configured (set CDP_REPLAY_MODEL)"
_OPENAI = "https://api.openai.com/v1"
_RETRIES = 2
_PER_MILLION = 1_000_000


class EndpointFailed(CdpReplayError):
    """The model's endpoint gave no answer."""


@attrs.frozen
class Question:
    instructions: str
    observation: str
    """Holds page text, which is untrusted, and no secret."""
    step: str = ""


@attrs.frozen
class Reply:
    text: str
    fault: str = ""
    """Why `text` is no whole answer: the model refused, or was cut off."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float = 0.0
    settings: Mapping[str, Any] = attrs.Factory(dict)


Healer = Callable[[Question], Awaitable[Reply]]


@attrs.define(kw_only=True)
class OpenAIHealer:
    model: str
    url: str = _OPENAI
    key: str = attrs.field(default="", repr=False)
    timeout: float = 60.0
    prices: tuple[float, float] = (0.0, 0.0)
    """For a million tokens in, and a million out."""
    _sampling: dict[str, Any] = attrs.field(init=False, factory=lambda: {"temperature": 0})

    async def __call__(self, question: Question) -> Reply:
        import openai

        try:
            # The client's time-out is for each read, so an endpoint that trickles would never reach it.
            with trio.fail_after(self.timeout * (_RETRIES + 2)):
                return self._reply_of(await self._complete(question))
        except (openai.APITimeoutError, trio.TooSlowError):
            problem = f"did not answer within {self.timeout:g} s"
        except openai.APIConnectionError:
            problem = "could not be reached"
        except openai.RateLimitError as error:
            problem = f"is limiting requests (429): {_said(error)}"
        except openai.APIStatusError as error:
            problem = f"answered {error.status_code}: {_said(error)}"
        except (openai.OpenAIError, ValueError, AttributeError, LookupError, TypeError):
            # The client checks no answer against its schema, so a wrong one fails wherever it is first read.
            problem = "did not answer with a chat completion"
        raise EndpointFailed(f"{self._endpoint} {problem.replace(self.key, '…') if self.key else problem}")

    @property
    def _endpoint(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    async def _complete(self, question: Question) -> Any:
        import openai

        messages: Any = [
            {"role": "system", "content": question.instructions},
            {"role": "user", "content": question.observation},
        ]
        # A local server wants no key, but the client insists on one.
        async with openai.AsyncOpenAI(
            base_url=self.url, api_key=self.key or "none", timeout=self.timeout, max_retries=_RETRIES
        ) as client:
            try:
                return await client.chat.completions.create(model=self.model, messages=messages, **self._sampling)
            except openai.BadRequestError as error:
                if not self._sampling or "temperature" not in str(error):
                    raise
            self._sampling = {}  # Reasoning models accept only their own temperature.
            return await client.chat.completions.create(model=self.model, messages=messages)

    def _reply_of(self, completion: Any) -> Reply:
        choice, usage = completion.choices[0], completion.usage
        used = [max(int(getattr(usage, name, 0) or 0), 0) for name in ("prompt_tokens", "completion_tokens")]
        faults = {"length": "the answer was cut off", "content_filter": "the endpoint's content filter stopped it"}
        refusal = choice.message.refusal
        return Reply(
            str(choice.message.content or ""),
            f"the model refused: {str(refusal)[:200]}" if refusal else faults.get(choice.finish_reason, ""),
            prompt_tokens=used[0],
            completion_tokens=used[1],
            cost=(used[0] * self.prices[0] + used[1] * self.prices[1]) / _PER_MILLION,
            settings={
                "model": self.model,
                "temperature": self._sampling.get("temperature"),
                "endpoint": self._endpoint,
            },
        )


def _said(error: Any) -> str:
    message = error.body.get("message") if isinstance(error.body, dict) else None
    return " ".join(str(message or error.message).split())[:300]


def configured_healer(environ: Mapping[str, str]) -> OpenAIHealer | None:
    """The model that the environment names, if it names one. A key alone turns nothing on."""
    if not (model := environ.get("CDP_REPLAY_MODEL", "").strip()):
        return None
    own_url = environ.get("CDP_REPLAY_MODEL_URL")
    url = own_url or environ.get("OPENAI_BASE_URL") or _OPENAI
    if not _is_web_address(url):
        raise UsageError("CDP_REPLAY_MODEL_URL must be an http or https address, such as http://localhost:11434/v1.")
    # OpenAI's key is never sent to another provider.
    key = (environ.get("CDP_REPLAY_MODEL_KEY") or ("" if own_url else environ.get("OPENAI_API_KEY", ""))).strip()
    if not key and url == _OPENAI:
        raise UsageError("CDP_REPLAY_MODEL needs CDP_REPLAY_MODEL_KEY, or CDP_REPLAY_MODEL_URL for a local server.")
    price_in, price_out = _numbers(environ, "CDP_REPLAY_MODEL_PRICE", "0,0", "two prices, such as 0.15,0.60")
    [timeout] = _numbers(environ, "CDP_REPLAY_MODEL_TIMEOUT", "60", "a number of seconds")
    return OpenAIHealer(model=model, url=url, key=key, timeout=timeout, prices=(price_in, price_out))


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _numbers(environ: Mapping[str, str], name: str, default: str, wanted: str) -> list[float]:
    try:
        numbers = [float(part) for part in (environ.get(name) or default).split(",")]
    except ValueError:
        numbers = []
    if len(numbers) != len(default.split(",")) or not all(0 <= number < math.inf for number in numbers):
        raise UsageError(f"{name} must be {wanted}, not {environ[name][:40]!r}.")
    return numbers


def logged_healer(decisions: Iterable[Mapping[str, Any]]) -> Healer:
    """Answers each step's questions as an earlier run's `model.decision` entries did, and calls no model."""
    waiting: dict[str, deque[Mapping[str, Any]]] = defaultdict(deque)
    for decision in decisions:
        waiting[str(decision.get("step", ""))].append(decision)

    async def answer(question: Question) -> Reply:
        await trio.lowlevel.checkpoint()
        if not waiting[question.step]:
            raise EndpointFailed("the log holds no further answer for this step")
        decision = waiting[question.step].popleft()
        if decision.get("answer") is None:
            raise EndpointFailed(str(decision.get("validation", "")))
        return Reply(str(decision["answer"]), str(decision.get("fault", "")), settings=decision.get("settings") or {})

    return answer
