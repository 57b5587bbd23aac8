"""The id and the address of the record that a commit created become outputs of the recipe."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.record_changes import deletes_record
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Output, Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Step
from cdp_replay.text import lexicon

_VERBS = frozenset(lexicon.words("request.writes", "request.reads", "request.screens")) - {"post"}


def with_created_outputs(
    recipe: Recipe, sources: Sequence[ev.Event], interactions: Sequence[Interaction], home: str
) -> Recipe:
    """`sources` has the event of each step. A loop's commits get none, as each item would have its own."""
    created = (name for step in recipe.all_steps() for name in step.created_ids)
    names = Values({*created, *(param.name for param in recipe.params), *(output.name for output in recipe.outputs)})
    places = {source.id: index for index, source in enumerate(sources)}
    steps, outputs, seen = list(recipe.steps), list(recipe.outputs), set[str]()
    for interaction in interactions:
        seen.update(_known_to(interaction.gesture))
        step = steps[places[interaction.gesture.id]] if interaction.gesture.id in places else None
        for sent in interaction.writes:
            seen.update(addresses.segments_of(sent.url))
            if step and _may_create(step) and (found := _new_record(step, sent, interaction, seen)):
                steps[places[interaction.gesture.id]] = step = _reporting(step, sent, found, names, home)
                outputs += (Output(name=name) for name in step.created_outputs)
            seen.update([*sent.ids.values(), *addresses.segments_of(sent.redirect)])
    return evolve(recipe, steps=tuple(steps), outputs=tuple(outputs))


def _may_create(step: Step) -> bool:
    """Of a step's several writes, the first that names a new record counts."""
    return bool(step.commit) and not (step.sets_values or deletes_record(step) or step.created_outputs)


def _known_to(gesture: ev.Gesture) -> list[str]:
    """A short number that was shown or typed is as likely a quantity as an id."""
    target = gesture.target or Target()
    said = " ".join([target.name, *target.record, gesture.after if isinstance(gesture, ev.Text) else ""])
    return [*addresses.segments_of(gesture.url), *addresses.segments_of(target.href), *re.findall(r"[\w-]{3,}", said)]


def _new_record(
    step: Step, sent: ev.Sent, interaction: Interaction, seen: set[str]
) -> tuple[str, dict[str, str]] | None:
    """What the record is called, and where its `id` and its `url` are read. An id that was known names an old one."""
    is_judged_by_lines = step.verify and step.verify.only_new and step.verify.shows
    links = {each.url for each in interaction.all(ev.Appeared) if each.url and is_judged_by_lines}
    for kind, url in [("redirect", sent.redirect), *[("link", link) for link in links if len(links) == 1]]:
        segments = addresses.segments_of(url)
        for number, segment in reversed(list(enumerate(segments, 1))):
            if addresses.looks_like_id(segment) and unquote(segment) not in seen and not SECRET_MARK.search(url):
                return _noun_of(segments[: number - 1]), {"id": f"{kind}:{number}", "url": kind}
    nouns = [part for part in addresses.segments_of(sent.url) if not addresses.looks_like_id(part)]
    return next(((_noun_of(nouns), {"id": f"json:{path}"}) for path in _own_ids(sent, seen, nouns)), None)


def _noun_of(segments: Sequence[str]) -> str:
    """What a path calls its record, past a verb such as that of `/users/edit`."""
    noun = next((part for part in reversed(segments) if part.lower() not in _VERBS), "")
    return noun if noun.replace("-", "").replace("_", "").isalpha() else ""


def _own_ids(sent: ev.Sent, seen: set[str], nouns: Sequence[str]) -> Iterator[str]:
    """Beside its own id, a record has those of its owner and of the request. So it must be called `id`, or after it."""
    own = {"id", "uuid", *(f"{noun.lower().removesuffix('s')}id" for noun in nouns)}
    paths = [path for path in sent.ids if path.rpartition(".")[2].lower().replace("_", "") in own]
    # The `id` around a remote call's result is the call's.
    if sent.is_remote_call or {"result", "jsonrpc"} & set(sent.shape):
        paths = [path for path in paths if path != "id"]
    top = min((path.count(".") for path in paths), default=0)
    is_new = {path: sent.ids[path] not in seen and not SECRET_MARK.search(sent.ids[path]) for path in paths}
    return (path for path in paths if path.count(".") == top and is_new[path])


def _reporting(step: Step, sent: ev.Sent, found: tuple[str, dict[str, str]], names: Values, home: str) -> Step:
    alike = (
        each for each in demonstrated_writes(step) if (each.method, each.operation) == (sent.method, sent.operation)
    )
    request = next(
        (each for each in alike if addresses.matches(each.url, sent.url, home) and each.method != "WS"), None
    )
    if request is None or step.verify is None:
        return step
    noun = re.sub(r"(?<![^\W\d])[^\W\d]*\d.*|s$", "", found[0]) or "new"
    known = {at: name for name, at in request.creates.items()}
    outputs = {known.get(at) or names.new_name(f"{noun} {what}"): at for what, at in found[1].items()}
    requests = tuple(evolve(each, outputs=outputs) if each is request else each for each in step.verify.requests)
    return evolve(step, verify=evolve(step.verify, requests=requests))
