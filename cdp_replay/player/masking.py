"""Takes the secrets out of what a run hands to its caller."""

from __future__ import annotations

from typing import Any, TypeVar, cast

import attrs

from cdp_replay.evidence.redact import Redactor

T = TypeVar("T")

_NEVER_MASKED = frozenset({"run_id", "id", "status", "action", "found_by", "suspect", "code", "bundle", "trace"})


def masked(record: T, redactor: Redactor) -> T:
    """A copy of a result, or of a part of one, with no secret in it."""
    return cast(T, _masked(record, redactor))


def _masked(value: Any, redactor: Redactor, field: str = "") -> Any:
    if isinstance(value, list):
        return [_masked(item, redactor, field) for item in value]
    if attrs.has(type(value)):
        names = attrs.fields_dict(type(value)).keys() - _NEVER_MASKED
        return attrs.evolve(value, **{name: _masked(getattr(value, name), redactor, name) for name in names})
    # A link that the caller asked for has to work, so it keeps its token.
    mask = redactor.value if field == "outputs" else redactor.scrub
    return mask(value) if isinstance(value, str | dict) else value
