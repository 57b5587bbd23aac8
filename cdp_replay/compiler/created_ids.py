"""The ids that a demonstration's writes created, and the page where a commit's record can be read again."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote, urlsplit

from attrs import frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.parts import RecordCheck

_WORD = lazy_regex(r"[\w-]+")


@frozen
class Created:
    source: str
    """As `Request.creates` has it."""
    text: str
    noun: str


def created_ids(interactions: Sequence[Interaction]) -> dict[str, list[Created]]:
    """By request: the ids that no page had shown before its answer, and that something later refers to."""
    words = [_words_of(interaction) for interaction in interactions]
    last_use = {word: index for index, used in enumerate(words) for word in used}
    seen: set[str] = set()
    found: dict[str, list[Created]] = {}
    for index, interaction in enumerate(interactions):
        seen |= _gesture_words(interaction.gesture)
        for sent in interaction.writes:
            seen.update(addresses.segments_of(sent.url))
            for candidate in _candidates(sent):
                if candidate.text not in seen and last_use.get(candidate.text, -1) >= index:
                    found.setdefault(sent.id, []).append(candidate)
                    seen.add(candidate.text)
    return found


def _candidates(sent: ev.Sent) -> list[Created]:
    nouns = [part for part in addresses.segments_of(sent.url) if part.isalpha()]
    found = [Created(f"json:{path}", text, nouns[-1] if nouns else "") for path, text in sent.ids.items()]
    segments = addresses.segments_of(sent.redirect)
    for number, segment in enumerate(segments, 1):
        if addresses.looks_like_id(segment) and not SECRET_MARK.search(segment):
            found.append(Created(f"redirect:{number}", unquote(segment), segments[number - 2] if number > 1 else ""))
    return found


def _gesture_words(gesture: ev.Gesture) -> set[str]:
    typed = [gesture.typed, gesture.after] if isinstance(gesture, ev.Text) else []
    return {*_WORD.findall(" ".join([*_target_texts(gesture), *typed])), *addresses.segments_of(gesture.url)}


def _words_of(interaction: Interaction) -> set[str]:
    """Where a created id would have to follow the run."""
    gesture = interaction.gesture
    urls = [listed.url for listed in interaction.all(ev.Listed)] + (
        [gesture.to] if isinstance(gesture, ev.Visit) else []
    )
    return {
        *_WORD.findall(" ".join(_target_texts(gesture))),
        *(part for url in urls for part in re.split("[/?&=#]", url)),
    }


def _target_texts(gesture: ev.Gesture) -> list[str]:
    target = gesture.target
    return [target.name, target.text, *target.record, *target.within] if target else []


def address_of(url: str) -> str:
    """A listing's address, with its fragment only if that is a route."""
    return url if "#/" in url or "#!/" in url else url.partition("#")[0]


def record_check(
    listed: ev.Listed, values: Values, typed: Mapping[str, str], created: Mapping[str, str]
) -> RecordCheck | None:
    """A check is proposed only where loading the page again is sure to ask the server for the same record."""
    contains = [templates.placeholder(name) for name, text in typed.items() if text in listed.values and len(text) > 2]
    url = values.destination(address_of(listed.url), created)
    by_id = any(name in created for name in templates.names_in(url))
    is_servers_list = listed.in_row and (listed.fresh or listed.trial == "found")
    if not contains or listed.trial == "missed" or SECRET_MARK.search(listed.url) or not (by_id or is_servers_list):
        return None
    fixed = [part for part in addresses.segments_of(listed.url) if unquote(part) not in created.values()]
    echoed = any(text and text in unquote(listed.url.replace("+", " ")) for text in typed.values())
    query, has_an_id = "" if by_id else urlsplit(listed.url).query, any(map(addresses.looks_like_id, fixed))
    is_every_runs = listed.is_start or not (has_an_id or re.search(r"\d", unquote(query)))
    if echoed or ((has_an_id or query) and not (is_every_runs and listed.trial == "found")):
        return None
    # A script or a query may hold rows back with no sign of it, so such a list never proves a record absent.
    heading = values.wording(listed.heading) if by_id or (listed.fresh and not (query or has_an_id)) else ""
    return RecordCheck(url=url, contains=tuple(contains), loaded="" if "*" in heading or "{{" in heading else heading)
