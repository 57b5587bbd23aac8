"""The part of a recipe that signs in. It is a precondition of the task, and runs only as far as the site asks.

A commit counts as not stored if the server answers 401, or redirects it to the sign-in with the commit's own address to
come back to. It is unknown after any other redirect, and if it may itself have ended the session.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile
from urllib.parse import parse_qsl, urlsplit

from attrs import frozen

from cdp_replay.effects.sign_in_steps import opening_steps
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, Click, Navigate, Press, Select, Step, TargetedStep, Type, walk
from cdp_replay.text import lexicon, wording

_FIELD_ROLES = ("textbox", "combobox", "searchbox", "spinbutton")


@frozen
class SignInPart:
    steps: tuple[Step, ...]
    """All of the recipe's."""
    start: int
    end: int
    """The index of the task's first step after it."""

    @property
    def stages(self) -> list[int]:
        """Where each of its forms and prompts begins. A site can leave any of them out."""
        found = [self.start]
        for index in range(self.start + 1, self.end):
            step, has_entered = self.steps[index - 1], any(each.enters_value for each in self.steps[found[-1] : index])
            opens = isinstance(step, Click) and not (has_entered or (step.target and step.target.role in _FIELD_ROLES))
            if submits(step) or opens or step.page != self.steps[index].page:
                found.append(index)
        return found

    @property
    def pages(self) -> list[str]:
        return [step.page for step in self.steps[self.start : self.end]]

    @property
    def next_step(self) -> Step | None:
        """The first of the task's that always looks for something, unless the run goes elsewhere before."""
        for step in self.steps[self.end :]:
            if step.loads_page or step.runs_steps:
                return None
            if not (step.optional or step.is_conditional):
                return step
        return None

    @property
    def landing(self) -> str:
        """The pattern of the page that it ends on."""
        last = self.steps[self.end - 1]
        following = next((step for step in self.steps[self.end : self.end + 1] if not step.loads_page), None)
        return (following and following.page) or (last.verify and last.verify.url) or last.page

    def sign_of(self, stage: int) -> TargetedStep | None:
        """The step whose target shows that the site asks for this stage."""
        until = next((index for index in self.stages if index > stage), self.end)
        aimed = [step for step in self.steps[stage:until] if isinstance(step, TargetedStep) and step.has_target]
        sure = [step for step in aimed if not (step.optional or step.is_conditional)] or aimed
        # A form that comes back for a code may ask for the password again, as it does after a wrong one.
        asked = {step.subject for step in self.steps[self.start : stage] if step.enters_value}
        return next((step for step in sure if step.subject not in asked), next(iter(sure), None))

    def names_before(self, place: int) -> list[str]:
        """The parameters that its steps before this one type or choose, and so tell the site who signs in."""
        told = (
            text for step in self.steps[self.start : place] if isinstance(step, Type | Select) for text in step.given
        )
        return list(dict.fromkeys(name for text in told for name in templates.names_in(text)))

    def own_address(self, home: str) -> Navigate | None:
        """The step that opens its first page by that page's own address, where many sites show the form to anyone."""
        step, page = self.steps[self.start - 1] if self.start else None, self.steps[self.start].page
        if not (isinstance(step, Navigate) and page) or self.landing == page:
            return None
        return step if addresses.matches(page, step.url, home) else None


def part_of(recipe: Recipe) -> SignInPart | None:
    """The first run of marked steps. A gesture that healing has put among them does not end it; the task's work does.

    With a commit in it, it is no mere precondition.
    """
    marked: list[int] = []
    for index, step in enumerate(recipe.steps):
        if step.part:
            marked.append(index)
        elif marked and (step.is_marked or step.runs_steps or step.loads_page or step.output):
            break
    if not marked or any(recipe.steps[index].is_marked or recipe.steps[index].runs_steps for index in marked):
        return None
    return SignInPart(recipe.steps, marked[0], marked[-1] + 1)


def submits(step: Step) -> bool:
    """Whether this step of the part may put the account's credentials to the test. A hand-written one does not say."""
    sends = isinstance(step, Click) or (isinstance(step, Press) and step.value != "Tab")
    return step.signs_in or (sends and not step.observed)


def who_signs_in(recipe: Recipe, opening: int, values: Mapping[str, str], home: str) -> tuple[str, ...]:
    """All that the first `opening` steps tell the site. Runs that agree in it are the same person to it."""
    part = part_of(recipe)
    address = part.own_address(home) if part else None
    told = [address.url] if address else []
    for step in recipe.steps[:opening]:
        told += [step.recipe, *step.params.values()] if isinstance(step, Call) else step.given
        told += [
            text
            for text in (step.subject, *(step.fingerprint.record if step.fingerprint else ()))
            if "{{" in text and not step.loads_page
        ]
    return tuple(templates.substitute(text, values) for text in told)


def signing_names(recipe: Recipe, callees: Mapping[str, Recipe]) -> list[str]:
    """The parameters that its sign-in types, or that go to that of a called recipe."""
    part = part_of(recipe)
    own = recipe.steps[part.start : part.end] if part else recipe.steps[: opening_steps(recipe)]
    given = [text for step in own if isinstance(step, Type) for text in step.given]
    for call in (step for step in recipe.steps if isinstance(step, Call)):
        given += [call.params.get(name, "") for name in signing_names(callees[call.id], callees)]
    return [name for text in given for name in templates.names_in(text)]


def signs_out(recipes: Iterable[Recipe]) -> bool:
    """Such a run would end the session under the others that share it."""
    path = re.compile(lexicon.pattern("request.sign_out"), re.IGNORECASE)
    for step in (step for recipe in recipes for step in recipe.all_steps()):
        asked = [step.address, step.fingerprint.href if step.fingerprint else "", getattr(step, "selector", "")]
        asked += [shown.url + shown.operation for shown in (step.verify.requests if step.verify else ())]
        if any(map(path.search, asked)) or (step.is_gesture and wording.is_sign_out(step.subject)):
            return True
    return False


def is_sign_in_address(recipe: Recipe, url: str, home: str) -> bool:
    part = part_of(recipe)
    if not (part and url):
        return False
    is_named = wording.is_sign_in_path(urlsplit(url).path)
    return is_named or any(page and addresses.matches(page, url, home) for page in part.pages)


def was_turned_back(recipe: Recipe, url: str, redirect: str, home: str) -> bool:
    """Whether the site sent a request to its sign-in, to be made again from there."""
    if not is_sign_in_address(recipe, redirect, home):
        return False
    goal, way_back = urlsplit(redirect), re.compile(lexicon.pattern("request.way_back"), re.IGNORECASE)
    returns = (value for name, value in parse_qsl(goal.query) if way_back.fullmatch(name))
    return goal.path != urlsplit(url).path and any(_leads_to(url, value) for value in returns)


def may_end_the_session(recipe: Recipe, commit: Step, values: Mapping[str, str]) -> bool:
    """A site that has stored a new password, or a change to the user's own account, may ask for a sign-in too."""
    part = part_of(recipe)
    if part is None:
        return False
    task = [*takewhile(lambda step: step.id != commit.id, walk(recipe.steps[part.end :])), commit]
    entered = [text for step in task for text in (*step.given, *(dialog.text for dialog in step.dialogs))]
    secrets = {param.name for param in recipe.params if param.is_secret}
    if any(secrets.intersection(templates.names_in(text)) for text in entered):
        return True
    typed = (text for step in recipe.steps[part.start : part.end] if isinstance(step, Type) for text in step.given)
    user = {templates.substitute(text, values).casefold() for text in typed} - {""}
    named = [*entered, *(step.subject for step in task)]
    return any(templates.substitute(text, values).casefold() in user for text in named)


def _leads_to(url: str, way_back: str) -> bool:
    """The query counts, since one path can serve every page of a site."""
    (address, _, query), (own, _, own_query) = way_back.partition("?"), url.partition("?")
    return address in (own, urlsplit(url).path) and sorted(parse_qsl(query)) == sorted(parse_qsl(own_query))
