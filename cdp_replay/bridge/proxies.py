"""Stand-ins for the objects that live on the Trio thread. Every use of one is carried out there."""

from __future__ import annotations

import contextlib
import functools
import inspect
import threading
import weakref
from collections.abc import Awaitable, Callable, Mapping
from types import GenericAlias
from typing import Any, ClassVar, NamedTuple

from cdp_replay.bridge.callers import Caller, as_async_callback, as_listener, ask
from cdp_replay.bridge.classes import HOMES, OPENED, bridged_base, trio_class_named
from cdp_replay.bridge.portal import call_briefly
from cdp_replay.errors import UsageError

_AWAITED_CALLBACKS = ("confirm", "healer")
_LISTENERS = ("on_progress", "on_change")
_FORWARDED = ("__eq__", "__hash__", "__repr__", "__str__")

_lock = threading.RLock()


def for_trio_thread(options: Mapping[str, Any], caller: Caller) -> dict[str, Any]:
    """The options of a run as the Trio thread needs them: real objects, and callbacks that come back to the caller."""

    def cross(name: str, value: Any) -> Any:
        if value is not None and name in _LISTENERS:
            return as_listener(value, caller)
        # A healer of our own is Trio code.
        if value is not None and name in _AWAITED_CALLBACKS and not type(value).__module__.startswith("cdp_replay."):
            return as_async_callback(value, caller)
        return unwrap(value)

    return {name: cross(name, value) for name, value in options.items()}


def unwrap(value: Any) -> Any:
    if type(value) in (list, tuple) and any(isinstance(each, Proxy) for each in value):
        return type(value)(map(unwrap, value))
    return value._real if isinstance(value, Proxy) else value


def called_on(subject: Any, function: Callable[..., Any], *more: object) -> Any:
    """A plain function of a page or a locator, with its result for the same kind of caller."""
    if not isinstance(subject, Proxy):
        raise UsageError(f"`{function.__name__}()` takes a locator or a page of its own module, not {subject!r}.")
    return subject._call(function, subject, *more)


class ProxyBases(NamedTuple):
    """What one kind of caller's stand-ins derive from, by how the Trio class is used."""

    resource: type[Proxy]
    stream: type[Proxy]
    closing: type[Proxy]
    plain: type[Proxy]

    def for_class(self, trio_class: type) -> type[Proxy]:
        if trio_class.__name__ in OPENED:
            return self.resource
        if hasattr(trio_class, "__anext__"):
            return self.stream
        return self.closing if hasattr(trio_class, "__aenter__") else self.plain


class Proxy:
    """What the stand-ins of both kinds of caller share. `_stand_in_class` makes a subclass for each Trio class."""

    _TRIO_CLASS: ClassVar[type]
    _CALLER: ClassVar[Callable[[], Caller]]
    _MODULE: ClassVar[str]
    _classes: ClassVar[dict[type, type[Proxy]]]
    _known: ClassVar[weakref.WeakValueDictionary[int, Proxy]]
    """By the id of the object that each stands in for, so that a page is always the same stand-in."""

    _target: Any = None

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, /, *arguments: Any, **options: Any) -> None:
        crossed = for_trio_thread(options, type(self)._CALLER())
        self._stand_in_for(self._TRIO_CLASS(*map(unwrap, arguments), **crossed))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._get(name)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and name in getattr(self._target, "__dict__", ()):
            call_briefly(functools.partial(setattr, self._target, name, unwrap(value)))
        else:
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(name for name in dir(self._target) if not name.startswith("_"))})

    @classmethod
    def _stand_in_class(cls, trio_class: type) -> type[Proxy]:
        with _lock:
            if trio_class not in cls._classes:
                name, base = trio_class.__name__, cls._bases().for_class(trio_class)
                members = {
                    name: cls._member(name, member)
                    for name, member in inspect.getmembers_static(trio_class)
                    if (name in _FORWARDED and inspect.isfunction(member))
                    or not (name.startswith("_") or hasattr(base, name))
                }
                about = {"__module__": cls._MODULE, "__doc__": trio_class.__doc__, "_TRIO_CLASS": trio_class}
                cls._classes[trio_class] = type(name, (base,), members | about)
            return cls._classes[trio_class]

    @classmethod
    def _named(cls, name: str) -> type[Proxy]:
        """A module's `__getattr__`."""
        if name not in HOMES:
            raise AttributeError(f"module {cls._MODULE!r} has no attribute {name!r}")
        return cls._stand_in_class(trio_class_named(name))

    @classmethod
    def _browser(cls, manager: object) -> Any:
        """A stand-in for the browser that `manager` will give when it is opened."""
        browser = object.__new__(cls._named("Browser"))
        browser._manager = manager
        return browser

    @classmethod
    def _bases(cls) -> ProxyBases:
        raise NotImplementedError

    @classmethod
    def _waiting_method(cls, name: str) -> Callable[..., Any]:
        raise NotImplementedError

    @classmethod
    def _awaited(cls, awaitable: Any) -> Any:
        """What the caller gets for something that a Trio program would await."""
        raise NotImplementedError

    @classmethod
    def _block(cls, manager: Any) -> Any:
        """What the caller gets for something that a Trio program would enter."""
        raise NotImplementedError

    @classmethod
    def _member(cls, name: str, member: Any) -> Any:
        if inspect.iscoroutinefunction(member):
            return functools.wraps(member)(cls._waiting_method(name))
        if name == "__eq__":
            return lambda self, other: isinstance(other, Proxy) and self._target == other._target
        if inspect.isfunction(member):
            return functools.wraps(member)(lambda self, /, *a, **k: self._call(getattr(self._real, name), *a, **k))
        doc = member.__doc__ if isinstance(member, property) else None
        return property(lambda self: self._get(name), doc=doc)

    @property
    def _real(self) -> Any:
        if self._target is None:
            raise UsageError("This is not open. Use it in a `with` block, or call `open()` first.")
        return self._target

    def _stand_in_for(self, target: object) -> None:
        with _lock:
            self._target, self._known[id(target)] = target, self

    def _get(self, name: str) -> Any:
        return self._given(call_briefly(functools.partial(getattr, self._real, name)))

    def _call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        return self._given(call_briefly(self._bound(function, arguments, options, type(self)._CALLER())))

    def _wait_for(self, name: str, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> Any:
        caller = type(self)._CALLER()
        call = self._bound(getattr(self._real, name), arguments, options, caller)

        async def work() -> Any:
            return self._shown(await call())

        return caller.run(work)

    def _bound(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], options: Mapping[str, Any], caller: Caller
    ) -> Callable[[], Any]:
        def cross(value: Any) -> Any:
            if not callable(value):
                return unwrap(value)
            if self._TRIO_CLASS.__name__ == "CDPSession":  # Its handlers run inside the reader, which cannot wait.
                return as_listener(value, caller)
            return _Handler(value, caller, self._shown)

        return functools.partial(function, *map(cross, arguments), **{k: cross(v) for k, v in options.items()})

    def _given(self, value: Any) -> Any:
        """The result of a plain call or of an attribute, on the caller's side."""
        if bridged_base(type(value)) is None:
            if inspect.isawaitable(value):
                return self._awaited(value)
            if isinstance(value, contextlib.AbstractAsyncContextManager):
                return self._block(value)
            if inspect.isroutine(value):
                return functools.partial(self._call, value)
        return self._shown(value)

    @classmethod
    def _shown(cls, value: Any) -> Any:
        if type(value) in (list, tuple) and value and bridged_base(type(value[0])):
            return type(value)(map(cls._shown, value))
        if (trio_class := bridged_base(type(value))) is None:
            return value
        with _lock:
            if (proxy := cls._known.get(id(value))) is None:
                proxy = object.__new__(cls._stand_in_class(trio_class))
                proxy._stand_in_for(value)
        return proxy


class Resource(Proxy):
    """Something that does nothing until it is opened. While it is open, so is the Trio thread."""

    _manager: Any = None
    _was_opened = False

    def _manager_once(self) -> Any:
        if self._was_opened:
            raise UsageError("This has been opened before. Make a new one.")
        self._was_opened = True
        return self._manager or self._real


class _Handler:
    """A caller's function as a page's handler. It runs where it was given, and may call back into the page."""

    def __init__(self, function: Callable[..., object], caller: Caller, shown: Callable[[Any], Any]) -> None:
        self._function, self._caller, self._shown = function, caller, shown
        self.__wrapped__ = function  # A route's handler is given as many arguments as its signature has.

    def __call__(self, *arguments: object) -> Awaitable[Any]:
        given = [self._shown(each) for each in arguments]
        return ask(self._caller, lambda: self._function(*given), is_standing=True)

    def __eq__(self, other: object) -> bool:
        """So that it can be taken off again."""
        return isinstance(other, _Handler) and self._function == other._function

    def __hash__(self) -> int:
        return hash(self._function)

    def __repr__(self) -> str:
        return repr(self._function)
