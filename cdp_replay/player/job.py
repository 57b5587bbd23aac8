"""A recipe with its inputs, checked and ready to run. Making one needs no browser."""

from __future__ import annotations

import datetime
import os
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser import profiles
from cdp_replay.browser.keys import parse_chord
from cdp_replay.effects.reruns import Earlier, RerunRule, RerunVerdict, rerun_rule, verdict
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.browser_context import check_context
from cdp_replay.evidence.redact import Redactor
from cdp_replay.healing.healer import Healer, configured_healer
from cdp_replay.player.call_inputs import check_calls
from cdp_replay.player.callees import Callee, load_callees, recipes_of
from cdp_replay.player.options import Options
from cdp_replay.player.scope import Scope, blank_outputs
from cdp_replay.player.secret_sources import DeferredSecret
from cdp_replay.player.unmarked_secrets import unmarked_secrets, warning_of
from cdp_replay.recipe import files, identity, templates
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.origins import home_of
from cdp_replay.recipe.params import on_day, unconverted
from cdp_replay.recipe.rebasing import first_origin, read_moves, rebased, with_aliases, written_origins
from cdp_replay.recipe.steps import Press
from cdp_replay.remedies import Remedy
from cdp_replay.result import Result
from cdp_replay.store.effect_keys import ReleasedInputs, ScopedKey, effect_key, former_keys
from cdp_replay.store.versions import note_edits

if TYPE_CHECKING:
    from cdp_replay.evidence.har_archive import HarArchive
    from cdp_replay.page.state import StorageState
    from cdp_replay.player.lent_tab import LentTab
    from cdp_replay.player.session import Plugin

RecipeSource = Recipe | str | os.PathLike[str]


@attrs.frozen
class LoadedRecipe:
    recipe: Recipe
    path: Path | None
    callees: Mapping[str, Callee]
    remote: bool = False
    """It is to run on other machines, which have the secrets."""
    is_moved: bool = False
    """It runs against other origins than its file has."""
    writes_to: tuple[str, ...] = ()
    """Those of the other origins that the ledger knows it by."""
    warnings: tuple[str, ...] = ()

    @property
    def called(self) -> dict[str, Recipe]:
        return recipes_of(self.callees)

    def environ_for(self, recipe: Recipe, options: Options) -> dict[str, str]:
        """The secrets that this recipe, or one that it calls, will have."""
        sources = options.secret_sources
        return sources.for_checking(recipe, self.called, account=options.account, dry_run=options.dry_run)


@attrs.frozen
class Job:
    recipe: Recipe
    path: Path | None
    values: Mapping[str, str]
    secrets: frozenset[str]
    options: Options
    redactor: Redactor
    result: Result
    state: StorageState | None = None
    """The cookies and storage to start from. With None they are the browser's own."""
    archive: HarArchive | None = None
    decisions: tuple[Mapping[str, Any], ...] | None = None
    """In a reproduction, the model's logged answers. No model may be asked."""
    plugins: tuple[Plugin, ...] = ()
    callees: Mapping[str, Callee] = attrs.Factory(dict)
    healer: Healer | None = attrs.Factory(
        lambda job: job.options.healer or (None if job.archive else configured_healer(os.environ)), takes_self=True
    )
    released: ReleasedInputs | None = None
    former_occurrences: Sequence[int] = ()
    """A batch's row has its own for each of its former keys."""
    deferred: Mapping[str, DeferredSecret] = attrs.Factory(dict)
    """The secrets that are not among `values`."""
    writes_to: tuple[str, ...] = ()
    """As a `LoadedRecipe` has it."""
    given: Mapping[str, object] = attrs.field(factory=dict, repr=False)
    """The parameters as they came, with any `today` still in them."""
    lent: LentTab | None = None
    """The tab to run in. Without one, the run opens its own."""

    @property
    def called(self) -> dict[str, Recipe]:
        return recipes_of(self.callees)

    @property
    def recipes(self) -> list[Recipe]:
        """Its own, and then those that it calls."""
        return [self.recipe, *self.called.values()]

    @property
    def effect_key(self) -> str:
        return self._key_for(self.values, self.released)

    def _key_for(self, values: Mapping[str, str], released: ReleasedInputs | None = None) -> str:
        account, key, occurrence = self.options.account, self.options.key, self.options.occurrence
        return effect_key(self._keyed_recipe, values, account, key, occurrence, released, self.former_occurrences)

    @property
    def _keyed_recipe(self) -> Recipe:
        """As the ledger knows it."""
        recipe = self.recipe
        place = self.lent.place_for(recipe, home_of(recipe, self.values)) if self.lent and not self.options.key else ""
        return attrs.evolve(recipe, id=f"{recipe.id} on {place}") if place else recipe

    @property
    def standing(self) -> str:
        """What else may make its effect another than that of an earlier run with its key."""
        if self.lent is None or self.options.key:
            return ""
        return self.lent.standing_for(self.recipe, home_of(self.recipe, self.values))

    def keys_of_earlier_days(self, days: int) -> dict[str, datetime.date]:
        """Latest first, the other keys that the very same inputs had. Only `today` and the like give any."""
        keys = dict[str, datetime.date]()
        for day in (datetime.date.today() - datetime.timedelta(days=ago) for ago in range(1, days + 1)):
            if (values := on_day(self.recipe, self.given, self.values, day)) != self.values:
                if isinstance(key := self._key_for(values), ScopedKey):  # The run itself holds those that it shares.
                    key.former = tuple(each for each in key.former if each not in former_keys(self.effect_key))
                keys.setdefault(key, day)
        return {key: day for key, day in keys.items() if key != self.effect_key}

    @property
    def rerun_rule(self) -> RerunRule:
        return rerun_rule(self.recipe, self.called.values(), self.options.key)

    def verdict_on(self, earlier: Earlier | None) -> RerunVerdict:
        return verdict(earlier, time.time(), self.rerun_rule) if earlier else "run"

    def new_scope(self) -> Scope:
        outputs, deferred = self.result.outputs, self.deferred
        home = self.lent.home_for(self.recipe, home_of(self.recipe, self.values)) if self.lent else ""
        return Scope(
            self.recipe,
            self.values,
            path=self.path,
            callees=self.callees,
            outputs=outputs,
            deferred=deferred,
            home=home,
            standing=self.standing,
        )


def prepare(source: RecipeSource, params: Mapping[str, object], options: Options) -> Job:
    """All or nothing: whatever can be found wrong before the first step is refused here."""
    return job_for(load(source, base_url=options.base_url), params, options)


def load(
    source: RecipeSource, *, remote: bool = False, keep_version: bool = True, base_url: str | Sequence[str] = ()
) -> LoadedRecipe:
    recipe, path = _open(source)
    callees = load_callees(recipe, path)
    if keep_version:  # Now, as a file may be edited while it runs.
        note_edits(*filter(None, [path]), *{callee.path for callee in callees.values()})
    loaded = LoadedRecipe(attrs.evolve(recipe, id=identity.lasting_id(recipe, path)), path, callees, remote)
    return _moved(loaded, base_url) if base_url else loaded


def _moved(loaded: LoadedRecipe, base_url: str | Sequence[str]) -> LoadedRecipe:
    """To the ledger and to a batch it is another recipe, so nothing that was done there counts as done here."""
    recipes = [loaded.recipe, *loaded.called.values()]
    home = first_origin(recipes)
    named = with_aliases(read_moves(base_url, home), recipes)
    moves = {old: new for old, new in named.items() if old != new}
    if not moves:
        return loaded
    callees = {call: attrs.evolve(each, recipe=rebased(each.recipe, moves)) for call, each in loaded.callees.items()}
    recipe = rebased(loaded.recipe, moves)
    if (recipe, callees) == (loaded.recipe, loaded.callees):
        raise UsageError(f"The recipe has no address on {' or '.join(moves)}. Check {Remedy.BASE_URL}.")
    written = {origin for each in recipes for origin in written_origins(each, home)}
    warnings = tuple(
        f"The recipe still writes to {origin}. To move that too, add {Remedy.BASE_URL} {origin}=NEW."
        for origin in sorted(written - named.keys())
    )
    # Another sign-in provider does not make a write to the same site a new one.
    if places := tuple(sorted({new for old, new in moves.items() if old in written or not written})):
        recipe = attrs.evolve(recipe, id=f"{recipe.id} at {' '.join(places)}")
    return attrs.evolve(loaded, recipe=recipe, callees=callees, is_moved=True, writes_to=places, warnings=warnings)


def job_for(loaded: LoadedRecipe, params: Mapping[str, object], options: Options) -> Job:
    """`prepare`, for one of many runs of a recipe."""
    recipe, path = loaded.recipe, loaded.path
    folder = path.parent if path else None
    if loaded.is_moved:  # What another site's pages teach does not belong in the file.
        options = attrs.evolve(options, learn=False, heal="propose" if options.heal == "write" else options.heal)
    called, account, ask = loaded.called, options.account, options.ask_secret
    values, deferred = options.secret_sources.resolve(
        recipe, params, called, account=account, ask=ask, beside=folder, dry_run=options.dry_run
    )
    values.setdefault("account", options.account)
    _check_keys(recipe, values)
    # A reproduction types stand-ins for secrets, which need not fit a call that it never reaches.
    known = {} if options.from_har else values
    theirs = () if loaded.remote else (loaded.environ_for(each, options) for each in called.values())
    environ = {variable: value for each in theirs for variable, value in each.items()}
    check_calls(recipe, loaded.callees, known, environ=None if loaded.remote else environ)
    hidden = {param.name: values[param.name] for param in recipe.params if param.is_secret and param.name in values}
    unmarked = unmarked_secrets(recipe, loaded.callees)
    masked = hidden | {name: values[name] for name in unmarked}
    masked |= {"basic_auth": options.basic_auth[1]} if options.basic_auth else {}
    masked |= {"proxy_password": proxy.password} if (proxy := options.proxy_server) else {}
    redactor = Redactor(masked, options.redact, _ordinary(recipe, values, masked))
    state, archive = _starting_state(options), _archive(options)
    result = _blank_result(recipe, path)
    result.warnings += [*map(warning_of, unmarked), *loaded.warnings]
    released = ReleasedInputs(unconverted(recipe, params, values), options.occurrence)
    return Job(
        recipe, path, values, frozenset(hidden), options, redactor, result, state, archive,
        callees=loaded.callees, released=released, deferred=deferred,
        writes_to=loaded.writes_to, given=params,
    )  # fmt: skip


def _ordinary(recipe: Recipe, values: Mapping[str, str], masked: Mapping[str, str]) -> Iterator[str]:
    """The ids that a run is about stay readable in its evidence, however generated they look."""
    yield from (value for name, value in values.items() if name not in masked)
    yield from (repr(step.fingerprint) for step in recipe.all_steps())


def _starting_state(options: Options) -> StorageState | None:
    check_context(options.context)
    storage_state.check_destination(options.save_state, options.account)
    state = storage_state.starting_state(options.account, options.storage_state)
    if options.profile is None or options.storage_state is not None or state:
        return state
    if options.account:
        profiles.reserve(options.profile, options.account)
    return None  # The profile is this account's session.


def _archive(options: Options) -> HarArchive | None:
    if options.from_har is None:
        return None
    if options.save_state:
        raise UsageError(
            f"A run from a HAR signs nobody in, so it has no state to save. Leave out {Remedy.SAVE_STATE}."
        )
    from cdp_replay.evidence.har_archive import load_har

    return load_har(options.from_har)


def _open(source: RecipeSource) -> tuple[Recipe, Path | None]:
    if isinstance(source, Recipe):
        return files.check_recipe(source), None
    from cdp_replay.store.recipes import open_recipe

    return open_recipe(source)


def _check_keys(recipe: Recipe, values: Mapping[str, str]) -> None:
    problems = []
    for step in recipe.all_steps():
        if isinstance(step, Press) and step.value and set(templates.names_in(step.value)) <= set(values):
            try:
                parse_chord(templates.fill(step.value, values))
            except UsageError as error:
                problems.append(str(error))
    if problems:
        raise RecipeError("The recipe presses keys that do not exist:", problems)


def _blank_result(recipe: Recipe, path: Path | None) -> Result:
    sidecar = sidecar_of(path) if path else None
    return Result(
        run_id=f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}",
        recipe=recipe.name or (path.stem if path else "recipe"),
        outputs=blank_outputs(recipe),
        demonstrated_end_url=recipe.end_url or None,
        recipe_path=str(path) if path else None,
        events_path=str(sidecar) if sidecar and sidecar.exists() else None,
    )
