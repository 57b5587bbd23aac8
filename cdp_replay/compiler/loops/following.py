"""The steps after a loop, in terms of its list: what they send, agree to and expect of every item."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from cdp_replay.compiler.loops.body import InferredList, NoLoop
from cdp_replay.compiler.loops.likeness import ShownStep
from cdp_replay.matching import record_status
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.prices import read_prices
from cdp_replay.matching.terms import terms_of
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.parts import Request, SentField, Target
from cdp_replay.recipe.steps import Step, TargetedStep
from cdp_replay.recipe.template_fields import rewrite_templates, templates_in
from cdp_replay.text.money import read_amount

_MOST_FACTORS = 8


class Follower:
    def __init__(
        self,
        inferred: InferredList,
        gone: set[str],
        values: Mapping[str, str],
        began: float,
        carried: Collection[tuple[str, str]],
    ) -> None:
        """`gone` are the parameters that the list takes the place of, and `began` is when its first item was shown."""
        self._inferred, self._param, self._gone, self._began = inferred, inferred.param, gone, began
        self._values = {name: text for name, text in values.items() if name not in gone}
        self._carried = carried
        self._items = items = lists.items_of(self._param, self._param.default)
        self._count = {f"{self._param.name}.count": str(len(items))}
        is_picked = not inferred.replaced or "name" in items[0].keys() - inferred.replaced.keys()
        self._keys = [item["name"] for item in items] if is_picked else []
        """What ticked rows were called. Nobody typed it, so the steps hold it as it stands."""

    def followed(self, later: Sequence[ShownStep]) -> Iterator[ShownStep]:
        """Raises NoLoop if one of them cannot do without a particular item."""
        is_open = True
        for each in later:
            step = self._with_terms(self._with_target(each, counts=is_open), each)
            step = self._with_checks(step, counts=is_open)
            is_described = each.step.intent == each.step.describe()
            if self._keys and is_open and step.destructive and not is_described:
                # A person is asked by this line, so it must name this run's rows.
                count, names = (templates.placeholder(f"{self._param.name}.{part}") for part in ("count", "name"))
                step = evolve(step, intent=f"{step.describe()} for {count}: {names}")
            elif step != each.step:
                step = evolve(step, intent=step.describe() if is_described else self._open(step.intent))
            if any(self._names_an_item(template) for _, _, template in templates_in(step)):
                raise NoLoop
            yield evolve(each, step=step)
            is_open = is_open and not step.commit

    def _names_an_item(self, template: str) -> bool:
        return not self._gone.isdisjoint(templates.names_in(template))

    def _shows_an_item(self, text: str) -> bool:
        return self._open(text) != text

    def _open(self, template: str) -> str:
        """With `*` for each item."""
        keys = {f"key {number}": key for number, key in enumerate(self._keys)}
        opened = templates.generalize_template(template, keys) if keys else template
        opened = templates.substitute(opened, dict.fromkeys([*self._gone, *keys], "*"))
        return template if opened == template else re.sub(r"\*(\W*\*)+", "*", opened)

    def _counted(self, template: str) -> str:
        return templates.generalize_template(template, self._count)

    def _asking(self, message: str) -> str:
        """The word that follows the count takes another ending for another count."""
        (slot,) = map(templates.placeholder, self._count)
        counted = rf"({re.escape(slot)} [^\W\d]{{3,}}?)[^\W\d]{{0,3}}\b"
        return re.sub(counted, r"\1*", self._counted(message))

    def _with_target(self, shown: ShownStep, *, counts: bool) -> Step:
        step, target = shown.step, shown.target
        if not isinstance(step, TargetedStep) or not step.target:
            return step
        asks = bool(target.dialog)
        if any(map(self._shows_an_item, (label_of(target), *(() if asks else target.record[:1])))):
            raise NoLoop
        changed: Target = evolve(
            target,
            near="" if self._shows_an_item(target.near) else target.near,
            **{
                name: tuple(text for text in getattr(target, name) if not self._shows_an_item(text))
                for name in ("record", "within", "heading")
            },  # type: ignore[arg-type]
        )
        if counts and shown.gesture.drawn >= self._began and not step.enters_value:
            record = tuple(map(self._counted, changed.record)) if asks else changed.record
            changed = evolve(changed, name=self._counted(target.name), text=self._counted(target.text), record=record)
        return evolve(step, target=changed)

    def _with_checks(self, step: Step, *, counts: bool) -> Step:
        dialogs = tuple(
            evolve(
                dialog,
                message=self._open(self._asking(dialog.message) if counts else dialog.message),
                numbers=tuple(number for number in dialog.numbers if not self._names_an_item(number)),
            )
            for dialog in step.dialogs
        )
        agreed = tuple(self._counted(each) if counts else each for each in step.counts if not self._names_an_item(each))
        step = evolve(step, dialogs=dialogs, counts=agreed, page=self._address(step.page))
        if not (checks := step.verify):
            return step
        record = checks.record
        contains = tuple(text for text in (record.contains if record else ()) if not self._names_an_item(text))
        checks = evolve(
            checks,
            url=self._address(checks.url),
            shows=self._open(checks.shows).strip("* ") if self._shows_an_item(checks.shows) else checks.shows,
            also_shows=tuple(dict.fromkeys(map(self._open, checks.also_shows))),
            requests=tuple(map(self._request, checks.requests)),
            record=evolve(record, contains=contains) if record and contains else None,
        )
        return evolve(step, verify=checks)

    def _address(self, pattern: str) -> str:
        return templates.substitute(pattern, dict.fromkeys(self._gone, "*"))

    def _request(self, request: Request) -> Request:
        own = [sent for sent in request.sends if not self._names_an_item(sent.value)]
        opened = rewrite_templates(evolve(request, sends=()), lambda template, _: self._address(template))
        return evolve(opened, sends=(*own, *self._columns_in(request.sends)))

    def _columns_in(self, sends: Sequence[SentField]) -> Iterator[SentField]:
        """The fields that carried a value for every item. A write may hold only the last, as a filter's does."""
        for field, steps in self._inferred.replaced.items():
            column = templates.placeholder(f"{self._param.name}.{field}")
            by_round = [
                [evolve(sent, value=column) for sent in sends if sent.value == templates.placeholder(name)]
                for names in steps
                for name in names.values()
            ]
            seen = [found for found in by_round if found]
            for sent in (sent for found in seen[:1] for sent in found if all(sent in others for others in seen)):
                texts = (item[field] for item in self._items if item[field])
                if len(seen) == len(by_round) or all((sent.field, text) in self._carried for text in texts):
                    yield sent

    def _with_terms(self, step: Step, shown: ShownStep) -> Step:
        if not step.terms.keys() - {record_status.LABEL}:
            return step
        status = {label: term for label, term in step.terms.items() if label == record_status.LABEL}
        sums, lines = self._sums(), shown.gesture.amounts
        worth = {amount.value for text in sums.values() if (amount := read_amount(text)) and amount.value}
        if step.commit and not step.destructive and any(p.amount.value in worth for p in read_prices(lines).lines):
            return evolve(step, terms=status)  # The person's own figures are no price.
        return evolve(step, terms=terms_of(lines, {**sums, **self._values, **self._count}) | status)

    def _sums(self) -> dict[str, str]:
        """Products come first: where every quantity was 1, the total still follows the quantities."""
        param = self._param
        figures = [field for field in param.fields if read_amount((field.default or "")[:40])][:_MOST_FACTORS]
        groups = [*itertools.combinations(figures, 2), *itertools.combinations(figures, 1)]
        return dict(lists.derived_values(param, param.default or "", [lists.sum_name(param, *g) for g in groups]))
