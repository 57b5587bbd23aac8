"""Fits what a person recorded at a pause into the recipe: before a step, in place of some, or at the end.

Their writes were held back, so a gesture that wrote has no demonstration. It ends the new steps, and is left for the
run to take, under the ledger and the checks of the commit that it stands for.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count, dropwhile, takewhile

from attrs import evolve, field, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import Compiled
from cdp_replay.effects.calls import demonstrated_writes, is_same_call, may_store
from cdp_replay.effects.sent_values import is_distinctive
from cdp_replay.effects.write import Write
from cdp_replay.errors import UsageError
from cdp_replay.healing import adopting
from cdp_replay.healing.repairs import Repair, names_followed_by
from cdp_replay.recipe import step_edits, templates
from cdp_replay.recipe.identity import map_steps, with_step_ids
from cdp_replay.recipe.model import Output, Param, Recipe
from cdp_replay.recipe.parts import Request, SentField, Target, Verify
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.spelling import quoted
from cdp_replay.recipe.steps import Select, SetChecked, Step, TargetedStep, Type, recast
from cdp_replay.recipe.template_fields import names_used, rewrite_templates


@frozen(kw_only=True)
class Amendment:
    """Its ids are those of the recipe's own file."""

    anchor: str
    """The step that the new ones go before, or "" for the end."""
    replaced: tuple[str, ...]
    """The anchor and those after it that make way."""
    steps: tuple[Step, ...]
    params: tuple[Param, ...]
    outputs: tuple[Output, ...]
    origins: tuple[str, ...]

    def applied_to(self, recipe: Recipe, prefix: str = "") -> Recipe:
        """While a called recipe runs, its ids have a `prefix`. Steps that do not change stay the same objects."""
        recipe, new = with_step_ids(recipe), [evolve(step, id=prefix + step.id) for step in self.steps]
        known = {step.id: step for step in recipe.all_steps()}
        if self.anchor and not known.keys() >= {prefix + name for name in (self.anchor, *self.replaced)}:
            raise UsageError("The recipe's file no longer has this step, so nothing was saved.")
        for name in self.replaced[1:]:
            recipe = step_edits.spliced(recipe, known[prefix + name])
        if self.anchor:
            anchor = next(step for step in recipe.all_steps() if step.id == prefix + self.anchor)
            recipe = step_edits.spliced(recipe, anchor, *new, *[anchor] * (not self.replaced))
        else:
            recipe = evolve(recipe, steps=(*recipe.steps, *new), end_url="")
        return evolve(
            _with_fields_touched(recipe, new),
            params=(*recipe.params, *self.params),
            outputs=(*recipe.outputs, *self.outputs),
            origins=tuple(dict.fromkeys((*recipe.origins, *self.origins))),
        )


@frozen(kw_only=True)
class Circumstances:
    """What the run knew when the person recorded."""

    recipe: Recipe
    values: Mapping[str, str] = field(repr=False)
    anchor: Step | None
    replaced: Sequence[Step] = ()
    prefix: str = ""
    element: int = 0
    """The anchor's target, if it was on the page."""
    is_at_its_page: bool = True
    """Where the recording began."""
    is_its_page: Callable[[str], bool] = lambda _url: True
    is_refused: bool = False
    """The anchor's form was refused, so the page was not as a replay finds it."""
    errors: Sequence[str] = ()
    """What that form said."""
    origin: str = ""
    """Of the recorded addresses, if it is not the recipe's."""
    entered: Sequence[Step] = ()
    """The steps that have filled in this form."""
    commits: Sequence[Step] = ()
    """Of the recipe and of those that call it."""
    held: Sequence[Write] = ()
    reads: Sequence[Write] = ()
    """Those of which the person said that they store nothing."""
    fits: Callable[[Request, Write], bool] = lambda _shown, _write: False
    typed: Mapping[int, str] = field(factory=dict, repr=False)
    """By element, what was typed. The recorded steps do not have it where it is secret."""


@frozen
class Fitted:
    amendment: Amendment
    values: Mapping[str, str] = field(repr=False)
    """This run's, for the new parameters."""
    done: int
    """So many of the new steps are behind the run."""
    proved: int
    """The run takes so many more at once. To set a field again does no harm, and shows that the step replays."""
    notes: tuple[str, ...]
    has_taken_anchor: bool = False
    """The person went on to press the refused control, and it is no commit. So that step is behind the run too."""


def fitted(shown: Compiled, around: Circumstances) -> Fitted:
    """Raises a UsageError that tells the person what to do, if their steps cannot go there."""
    _check_replaceable(around.replaced)
    notes = list(shown.warnings)
    recorded = list(zip(shown.recipe.steps, shown.sources, strict=True))
    has_taken_anchor = False
    if around.is_refused:
        recorded, has_taken_anchor = _up_to_the_anchor(_from_the_form(recorded, around), around, notes)
        recorded = [(_without_errors(step, around.errors), source) for step, source in recorded]
    recorded = [(_classed(adopting.with_origin(step, around.origin), around), source) for step, source in recorded]
    recorded, pressed = _up_to_a_write(list(_without_repeats(recorded, around, notes)), around, notes)
    if not recorded:
        raise UsageError(" ".join([*notes, "No new step has been recorded."]))
    names = _Names(shown.recipe, recorded, around)
    steps = _placed([names.in_own_terms(step) for step, _ in recorded], around)
    is_held = _is_held(steps[-1])
    if is_held:
        steps[-1] = evolve(steps[-1], verify=None, reaimed=True, commit=not steps[-1].signs_in or None, guarded=False)
    if around.replaced:
        steps = _in_place_of_replaced(steps, around, is_held=is_held, pressed=pressed)
    at_hand = [] if has_taken_anchor else steps[: len(steps) - is_held]
    proved = len(list(takewhile(_can_be_taken_again, reversed(at_hand))))
    amendment = Amendment(
        anchor=around.anchor.id.removeprefix(around.prefix) if around.anchor else "",
        replaced=tuple(step.id.removeprefix(around.prefix) for step in around.replaced),
        steps=tuple(evolve(step, id=step.id.removeprefix(around.prefix)) for step in steps),
        params=tuple(names.params),
        outputs=tuple(names.outputs),
        origins=tuple(filter(None, (around.origin, *shown.recipe.origins))),
    )
    return Fitted(amendment, names.values, len(steps) - is_held - proved, proved, tuple(notes), has_taken_anchor)


def as_committed(
    recipe: Recipe, commit: str, sends: Sequence[tuple[Request, SentField]], targets: Mapping[str, Target]
) -> Recipe:
    """With what the first accepted write showed: the new fields that the commit must send, and where controls are."""

    def changed(step: Step) -> Step:
        if isinstance(step, TargetedStep) and step.target and step.id in targets:
            step = evolve(step, target=targets[step.id])
        if step.id != commit or step.verify is None:
            return step
        requests = list(step.verify.requests)
        for shown, sent in sends:
            for place in [place for place, each in enumerate(requests) if is_same_call(each, shown)][:1]:
                requests[place] = evolve(requests[place], sends=tuple(dict.fromkeys((*requests[place].sends, sent))))
        return evolve(step, verify=evolve(step.verify, requests=tuple(requests)))

    return map_steps(recipe, changed)


_Recorded = tuple[Step, ev.Event]


def _check_replaceable(steps: Sequence[Step]) -> None:
    for step in steps:
        if step.runs_steps:
            raise UsageError("A loop or a call cannot be replaced as a whole. Step into it, and record there.")
        if step.output:
            raise UsageError(f"No gesture gives the output {step.output}. To aim its step anew, pick a selector.")
    if sum(step.is_marked for step in steps) > 1:
        raise UsageError("Those steps have several commits. Replace one at a time.")


def _requests(step: Step) -> tuple[Request, ...]:
    return step.verify.requests if step.verify else ()


def _is_held(step: Step) -> bool:
    """Whether it came to nothing, as the write that it is there for was failed in the browser."""
    lost = any(may_store(shown) and shown.status is None and shown.method != "WS" for shown in _requests(step))
    return lost and bool(step.commit or step.signs_in or not step.enters_value)


def _from_the_form(recorded: Sequence[_Recorded], around: Circumstances) -> list[_Recorded]:
    """They may have had to go back to the refused form, which a replay need not. It cannot go back further."""
    kept = list(dropwhile(lambda pair: pair[0].loads_page, recorded))
    if kept and isinstance(first := kept[0][1], ev.Gesture) and not around.is_its_page(first.url):
        raise UsageError(
            "That was on an earlier page, so its steps cannot go here. Run `cdp-replay debug` again, "
            "pause on that page, and record them there."
        )
    return kept


def _up_to_the_anchor(
    recorded: Sequence[_Recorded], around: Circumstances, notes: list[str]
) -> tuple[list[_Recorded], bool]:
    """Nothing holds back a press on a wizard's Next. It is the refused step, and the flag says that it was taken."""
    anchor = around.anchor
    if anchor is None or anchor.may_commit or around.replaced:
        return list(recorded), False
    kept: list[_Recorded] = []
    for place, (step, source) in enumerate(recorded, 1):
        if not _presses(step, source, anchor, around):
            kept.append((step, source))
        elif all(later.page != step.page for later, _ in recorded[place : place + 1]):
            notes += ["What you did on the next page is left out."] * bool(recorded[place:])
            return kept, len(_ahead(around)) > 1  # With no step after it, only its own checks could verify the run.
    return kept, False


def _without_errors(step: Step, errors: Sequence[str]) -> Step:
    """A replay's form has no error beside the field, and so none that goes away when it is filled."""
    if isinstance(step, TargetedStep) and step.target and any(step.target.near in error for error in errors):
        step = evolve(step, target=evolve(step.target, near=""))
    return (
        evolve(step, verify=evolve(step.verify, shows="", redraws=False)) if step.verify and step.enters_value else step
    )


def _classed(step: Step, around: Circumstances) -> Step:
    """The compiler saw only these few steps, and not the commit that follows them."""
    if step.verify is None:
        return step
    is_draft = isinstance(step, Type) and not _sent_as(step, around) and any(each.may_commit for each in _ahead(around))
    requests = tuple(
        evolve(shown, incidental=True)
        if any(around.fits(shown, write) for write in around.reads)
        else evolve(shown, optional=shown.optional or (is_draft and may_store(shown)))
        for shown in step.verify.requests
    )
    checks = evolve(step.verify, requests=requests)
    classed = evolve(step, verify=None if checks == Verify() else checks)
    if demonstrated_writes(step) and not demonstrated_writes(classed):
        checks = evolve(checks, only_new=False, also_shows=(), shows_early=False, record=None)
        return evolve(classed, verify=checks, commit=None, destructive=False, sets_values=False, untouched={})
    return classed


def _ahead(around: Circumstances) -> list[Step]:
    """The steps that will follow the new ones."""
    later = dropwhile(lambda step: around.anchor is None or step.id != around.anchor.id, around.recipe.all_steps())
    return [step for step in later if step not in around.replaced]


def _without_repeats(recorded: Sequence[_Recorded], around: Circumstances, notes: list[str]) -> Iterator[_Recorded]:
    """A field that a step has filled gets this run's value again, whatever the person put there."""
    was_repeat = False
    for step, source in recorded:
        target = step.fingerprint or Target()
        if step.enters_value and any(_is_same_control(step, other) for other in around.entered):
            notes.append(f"A step sets {quoted(target.name or target.field_name)} already, so yours is left out.")
            was_repeat = True
        elif not (was_repeat and target.completes):
            was_repeat = False
            yield step, source


def _is_same_control(new: Step, old: Step) -> bool:
    if not (isinstance(old, TargetedStep) and (one := new.fingerprint)):
        return False
    if (other := old.target) is None:
        words = {word.casefold() for word in (one.name, one.hint, one.field_name, one.id) if word}
        return bool(words & {old.hint.casefold(), old.label.casefold()}) or old.selector in one.selectors
    if one.id and one.id == other.id:
        return True
    if one.role != other.role or (one.record != other.record and not templates.names_in("".join(other.record))):
        return False
    if one.field_name and other.field_name and one.role != "checkbox":
        return one.field_name == other.field_name
    return bool(one.name) and (one.name, one.within) == (other.name, other.within)


def _sent_as(step: Step, around: Circumstances) -> Step | None:
    """The commit whose demonstrated write the step tried to send."""
    writes = [write for write in around.held if any(around.fits(shown, write) for shown in _requests(step))]
    steps = [*around.replaced, *around.commits]
    sent = (each for each in steps for shown in demonstrated_writes(each) for w in writes if around.fits(shown, w))
    return next(sent, None)


def _presses(step: Step, source: ev.Event, other: Step, around: Circumstances) -> bool:
    """Whether the gesture works the other step's control, as Enter in a field does its form's button."""
    if step.enters_value or not isinstance(source, ev.Gesture):
        return False
    if other is around.anchor and around.element and source.element == around.element:
        return True
    return bool(source.submits and source.submits == other.subject) or _is_same_control(step, other)


def _repeats(step: Step, source: ev.Event, commit: Step, around: Circumstances) -> bool:
    """Whether it works a commit that is not the next step. Controls of other pages and stages can look the same."""
    own, other = step.fingerprint or Target(), commit.fingerprint or Target()
    if "/" in own.href and own.href == other.href and not demonstrated_writes(commit):
        return True
    is_here = around.is_at_its_page and around.anchor is not None and around.anchor.page == commit.page
    is_renamed = own.role == other.role and own.name != other.name
    return (is_here or commit.page in ("", step.page)) and not is_renamed and _presses(step, source, commit, around)


def _up_to_a_write(
    recorded: Sequence[_Recorded], around: Circumstances, notes: list[str]
) -> tuple[list[_Recorded], Step | None]:
    """Also gives the commit whose write the last of them tried to send."""
    kept: list[_Recorded] = []
    next_commit = around.anchor if around.anchor and around.anchor.may_commit and not around.replaced else None
    left_out = "The run takes the step that sends this, so your press is left out."
    others = [each for each in around.commits if each not in around.replaced]
    for place, (step, source) in enumerate(recorded, 1):
        pressed = _sent_as(step, around)
        if pressed is None and not _is_held(step):
            # With the form unfinished the press sent nothing, but in another run it might.
            is_next = next_commit and _presses(step, source, next_commit, around)
            if is_next or any(_repeats(step, source, each, around) for each in others):
                notes.append(left_out)
            else:
                kept.append((step, source))
            continue
        if next_commit or pressed in others or any(_presses(step, source, each, around) for each in others):
            notes.append(left_out)
            continue
        if recorded[place:]:
            notes.append("What you did after the step that writes is left out. Record it when the run has taken that.")
        return [*kept, (evolve(step, commit=True) if pressed and pressed.commit else step, source)], pressed
    return kept, None


class _Names:
    """The recorder made a parameter of each typed value. One that is a value of this run is that parameter again."""

    def __init__(self, shown: Recipe, recorded: Sequence[_Recorded], around: Circumstances) -> None:
        recipe = around.recipe
        self.params: list[Param] = []
        self.outputs: list[Output] = []
        self.values: dict[str, str] = {}
        self._around, self._shown_outputs = around, {output.name: output for output in shown.outputs}
        self._taken = {*around.values, *(each.name for holders in (recipe.params, recipe.outputs) for each in holders)}
        self._taken |= {name for step in recipe.all_steps() for name in (step.output, *step.created_ids)}
        secret_names = [param.name for param in recipe.params if param.is_secret]
        known = {name: value for name, value in around.values.items() if value.strip() and name != "account"}
        self._secrets = {name: known[name] for name in secret_names if name in known}
        self._entered = [name for step in around.replaced for name in templates.names_in(" ".join(step.given))]
        self._unclaimed = [name for name in self._entered if name in secret_names]
        own = [name for step in around.replaced for name in names_followed_by(step)]
        # A short value is another's by chance, unless the replaced step had it.
        self._followed = {
            name: known[name] for name in (*own, *self._entered, *known)
            if name in known and (name in (*own, *self._entered) or is_distinctive(known[name]))
        }  # fmt: skip
        self._replacements: dict[str, str] = {}
        for param in shown.params:
            if sources := [source for step, source in recorded if param.name in names_used(step)]:
                typed = around.typed.get(getattr(sources[0], "element", 0), "") if param.is_secret else param.default
                self._replacements[param.name] = templates.placeholder(self._name_for(param, typed or ""))

    def in_own_terms(self, step: Step) -> Step:
        def rewritten(template: str, _place: object) -> str:
            return templates.generalize_template(templates.substitute(template, self._replacements), self._secrets)

        step = rewrite_templates(step, rewritten)
        if not step.enters_value:
            step = adopting.following(step, self._followed)
        if step.verify:
            step = evolve(step, verify=evolve(step.verify, shows=self._general(step.verify.shows)))
        if output := self._shown_outputs.get(step.output):
            self.outputs.append(evolve(output, name=self._free(output.name)))
            step = recast(step, type(step), bind=self.outputs[-1].name)
        return evolve(step, intent=describe_step(evolve(step, intent="")))

    def _general(self, template: str) -> str:
        return templates.generalize_template(template, self._followed)

    def _name_for(self, param: Param, typed: str) -> str:
        candidates = self._secrets if param.is_secret else self._followed | self._secrets
        if same := next((name for name, value in candidates.items() if value == typed), None):
            return same
        if param.is_secret and self._unclaimed:
            return self._unclaimed.pop(0)
        if any(is_distinctive(secret) and secret in typed for secret in self._secrets.values()):
            param = Param(name=param.name, secret=True)
        self.params.append(evolve(param, name=self._free(param.name), added=not param.is_secret))
        self.values[self.params[-1].name] = typed
        return self.params[-1].name

    def _free(self, name: str) -> str:
        self._taken.add(free := _unused(name, "_", self._taken))
        return free


def _unused(name: str, joint: str, taken: Collection[str]) -> str:
    return next(each for n in count(1) if (each := name if n == 1 else f"{name}{joint}{n}") not in taken)


def _placed(steps: Sequence[Step], around: Circumstances) -> list[Step]:
    """With ids of their own, and the page, the tab and the conditions of the place where they go."""
    anchor, existing = around.anchor, list(around.recipe.all_steps())
    taken, numbers_tabs = {step.id for step in existing}, any(step.tab for step in existing)
    is_one_tab = len({step.tab for step in steps}) == 1
    placed = []
    for step, made in zip(
        steps, with_step_ids(Recipe(steps=tuple(evolve(s, id="") for s in steps))).steps, strict=True
    ):
        taken.add(name := _unused(around.prefix + made.id, "-", taken))
        own = evolve(step, id=name, tab=(step.tab or 1) if numbers_tabs or not is_one_tab else None)
        if anchor and anchor.page and around.is_at_its_page and step.page == steps[0].page:
            own = evolve(own, page=anchor.page)
        if anchor and (around.replaced or around.is_refused):
            own = evolve(own, when=anchor.when, unless=anchor.unless)
        placed.append(evolve(own, part=anchor.part if anchor else None))
    return placed


def _in_place_of_replaced(
    steps: Sequence[Step], around: Circumstances, *, is_held: bool, pressed: Step | None
) -> list[Step]:
    writer = next((step for step in around.replaced if step.is_marked or step.signs_in), None)
    if writer and writer.is_marked and not is_held:
        raise UsageError("A step that you replace is a commit, so press its control too. The write is held back.")
    if lost := [
        name for old in around.replaced for name in adopting.lost_parameters(Repair(old, tuple(steps), "person"))
    ]:
        raise UsageError(
            f"What you did does not use this run's {templates.placeholder(lost[0])}, so later runs would ignore "
            f"theirs. Enter or choose {_spoken(lost[0], around)}."
        )
    old = writer or around.replaced[-1]
    kept = len(steps) - 1 if is_held else 0
    repair = adopting.in_place_of(Repair(old, tuple(steps[kept:]), "person"), keeps_checks=pressed == old)

    def with_marks(step: Step) -> Step:
        step = evolve(step, optional=old.optional, sets_values=old.sets_values, signs_in=old.signs_in or step.signs_in)
        is_reaimed = step.reaimed and (pressed != old or old.reaimed)
        return evolve(step, untouched=old.untouched, derived=old.derived, reaimed=is_reaimed)

    return [*steps[:kept], *(with_marks(step) if step.id == old.id else step for step in repair.steps)]


def _spoken(name: str, around: Circumstances) -> str:
    is_secret = any(param.name == name and param.is_secret for param in around.recipe.params)
    return "that secret" if is_secret or name not in around.values else quoted(around.values[name])


def _can_be_taken_again(step: Step) -> bool:
    if isinstance(step, Type):
        is_plain = step.has_target and step.caret == "replace" and step.entry != "paste"
        return is_plain and not (step.formatted or step.opens_editor or step.may_commit or _requests(step))
    return isinstance(step, Select | SetChecked) and not step.may_commit


def _with_fields_touched(recipe: Recipe, new: Sequence[Step]) -> Recipe:
    """A field that a new step sets is no longer one that the next commit must find untouched."""
    targets = [step.fingerprint for step in new if step.enters_value and step.fingerprint]
    touched = {name for target in targets for name in (target.name, target.field_name)}
    later = dropwhile(lambda step: step.id != new[0].id, recipe.all_steps())
    commit = next((step for step in later if step.commit), None)
    if commit is None or touched.isdisjoint(commit.untouched):
        return recipe
    untouched = {label: value for label, value in commit.untouched.items() if label not in touched}
    return step_edits.spliced(recipe, commit, evolve(commit, untouched=untouched))
