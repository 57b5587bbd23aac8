"""A healer is a callable from a question to a reply. This one asks an OpenAI-compatible endpoint.

Every request carries `store: false`, and time-outs, 429s and 5xx are tried twice more. An endpoint that refuses a
temperature, a system message or `store` is asked again without it. A query in the address goes with each request, as
Azure needs. To check the wire format against a real server, set `CDP_REPLAY_MODEL_SMOKE=1` beside the model's
variables, and run `pytest tests/healing/test_model.py -k real_server`.
"""

from __future__ import annotations

import math
import os
import re
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import attrs
import trio

from cdp_replay.errors import CdpReplayError, UsageError

NOT_CONFIGURED = "no model is configured (set CDP_REPLAY_MODEL)"
_OPENAI_HOST = "api.openai.com"
_OPENAI = f"https://{_OPENAI_HOST}/v1"
_RETRIES = 2
_PER_MILLION = 1_000_000
_FAULTS = {
    "length": "the answer was cut off",
    "content_filter": "the endpoint's content filter stopped it",
    "error": "the endpoint failed part of the way through",
}


class EndpointFailed(CdpReplayError):
    """The model's endpoint gave no answer."""


class _ErrorAsAnswer(Exception):
    """Some gateways report a provider's failure with status 200."""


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
    _has_system_role: bool = attrs.field(init=False, default=True)
    _sampling: dict[str, Any] = attrs.field(init=False, factory=lambda: {"temperature": 0})
    _takes_store: bool = attrs.field(init=False, default=True)

    async def __call__(self, question: Question) -> Reply:
        import openai

        try:
            # The client's time-out is for each read, so an endpoint that trickles would never reach it.
            with trio.fail_after(self.timeout * (_RETRIES + 2)):
                return self._reply_of(await self._complete(question))
        except openai.APITimeoutError:
            problem = f"did not answer within {self.timeout:g} s"
        except trio.TooSlowError:  # The client also sleeps for as long as a 429 asks, up to two minutes.
            problem = f"did not answer within {self.timeout:g} s, or asked for a longer wait"
        except openai.APIConnectionError as error:
            problem = f"could not be reached: {self._quoted(error.__cause__ or '') or 'the connection failed'}"
        except _ErrorAsAnswer as error:
            problem = f"answered with an error: {self._quoted(error)}"
        except openai.RateLimitError as error:
            problem = f"is limiting requests (429): {self._quoted(_message_in(error.body) or error.message)}"
        except openai.APIStatusError as error:
            problem = f"answered {error.status_code}: {self._quoted(_message_in(error.body) or error.message)}"
        except (openai.OpenAIError, ValueError, AttributeError, LookupError, TypeError):
            # The client checks no answer against its schema, so a wrong one fails wherever it is first read.
            problem = "did not answer with a chat completion"
        raise EndpointFailed(f"{self._endpoint} {problem}")

    def _quoted(self, said: object) -> str:
        text = str(said)
        for hidden in filter(None, (self.key, urlsplit(self.url).query)):  # Some gateways take their key in the query.
            text = text.replace(hidden, "…")
        return " ".join(text.split())[:300]

    @property
    def _endpoint(self) -> str:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    async def _complete(self, question: Question) -> Any:
        import openai

        # The client appends its path to the whole of `base_url`, even after a query such as Azure's `?api-version=`.
        address = urlsplit(self.url)
        path = address.path.rstrip("/").removesuffix("/chat/completions")
        # A local server wants no key, but the client insists on one.
        async with openai.AsyncOpenAI(
            base_url=address._replace(path=path, query="", fragment="").geturl(),
            default_query=dict(parse_qsl(address.query, keep_blank_values=True)),
            api_key=self.key or "none",
            timeout=self.timeout,
            max_retries=_RETRIES,
            default_headers=self._headers(openai.Omit()),
        ) as client:
            takes_store = self._takes_store
            while True:
                options: dict[str, Any] = self._sampling | ({"store": False} if takes_store else {})
                try:
                    messages = self._messages(question)
                    completion = await client.chat.completions.create(model=self.model, messages=messages, **options)
                except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                    if self._gives_way(str(error).lower()):
                        continue
                    # A gateway passes `store` on to OpenAI. Other providers refuse it, and do not always name it.
                    if not takes_store or f".{address.hostname}".endswith(f".{_OPENAI_HOST}"):
                        raise
                    takes_store = False
                else:
                    self._takes_store = takes_store
                    return completion

    def _headers(self, left_out: Any) -> dict[str, Any]:
        """The client adds what the environment holds for OpenAI to any request. Another provider must not get it."""
        if self.url == (os.environ.get("OPENAI_BASE_URL") or _OPENAI):
            return {}
        custom = map(str.strip, re.findall(r"^([^:\n]*):", os.environ.get("OPENAI_CUSTOM_HEADERS", ""), re.MULTILINE))
        names = (name for name in ("OpenAI-Organization", "OpenAI-Project", *custom) if name.lower() != "authorization")
        return dict.fromkeys(names, left_out) | {"Authorization": f"Bearer {self.key or 'none'}"}

    def _messages(self, question: Question) -> Any:
        # A page's text can hold half a surrogate pair, which the client cannot encode.
        observation = question.observation.encode(errors="replace").decode()
        if self._has_system_role:
            return [{"role": "system", "content": question.instructions}, {"role": "user", "content": observation}]
        return [{"role": "user", "content": f"{question.instructions}\n\n{observation}"}]

    def _gives_way(self, refusal: str) -> bool:
        """Do without what the endpoint refused, from now on. Reasoning models accept only their own temperature."""
        if self._sampling and "temperature" in refusal:
            self._sampling = {}
        elif self._has_system_role and "system" in refusal and "role" in refusal:
            self._has_system_role = False
        else:
            return False
        return True

    def _reply_of(self, completion: Any) -> Reply:
        if not completion.choices and (said := _message_in(getattr(completion, "error", None))):
            raise _ErrorAsAnswer(said)
        choice = completion.choices[0]
        used = [_count_of(getattr(completion.usage, name, 0)) for name in ("prompt_tokens", "completion_tokens")]
        refusal = choice.message.refusal
        return Reply(
            _text_of(choice.message.content),
            f"the model refused: {str(refusal)[:200]}" if refusal else _FAULTS.get(choice.finish_reason, ""),
            prompt_tokens=used[0],
            completion_tokens=used[1],
            cost=(used[0] * self.prices[0] + used[1] * self.prices[1]) / _PER_MILLION,
            settings={
                "model": self.model,
                "temperature": self._sampling.get("temperature"),
                "endpoint": self._endpoint,
            },
        )


def _message_in(error: object) -> str:
    return str(error.get("message") or "") if isinstance(error, dict) else error if isinstance(error, str) else ""


def _text_of(content: object) -> str:
    """Some endpoints answer in parts, with the model's thinking in one of its own."""
    if isinstance(content, list):
        return "".join(str(part["text"]) for part in content if part.get("type") == "text")
    return str(content or "")


def _count_of(tokens: object) -> int:
    """A count that makes no sense is no reason to lose the answer."""
    return int(tokens) if isinstance(tokens, int | float) and 0 <= tokens < 2**53 else 0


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
    if not (key.isascii() and key.isprintable()):
        raise UsageError("CDP_REPLAY_MODEL_KEY has a character that no key has. Copy it again.")
    price_in, price_out = _numbers(environ, "CDP_REPLAY_MODEL_PRICE", "0,0", "two prices, such as 0.15,0.60")
    [timeout] = _numbers(environ, "CDP_REPLAY_MODEL_TIMEOUT", "60", "a number of seconds")
    if not timeout:
        raise UsageError("CDP_REPLAY_MODEL_TIMEOUT must be a number of seconds above 0.")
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
