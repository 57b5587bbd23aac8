"""Rows as a recipe's inputs. Every row is checked before any runs."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import attrs

from cdp_replay import limits
from cdp_replay.bounded.collector import collector_paused
from cdp_replay.effects.secret_inputs import UNTOLD, digest_of, undecided_secrets
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.jobs import grouping
from cdp_replay.jobs.formulas import GUARDED_HEADING, unguarded, unguarded_throughout
from cdp_replay.jobs.rows import ReadOptions, Row, RowsSource, Table, read_rows
from cdp_replay.jobs.rows.columns import converter_for, doubts_about
from cdp_replay.jobs.rows.number_formats import shown
from cdp_replay.jobs.rows.released import as_released
from cdp_replay.jobs.rows.table import Broken, loosely
from cdp_replay.player.job import LoadedRecipe
from cdp_replay.player.unmarked_secrets import unmarked_secrets, warning_of
from cdp_replay.recipe import lists
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.params import path_params, resolve_params, secret_variable, type_fault, unconverted, with_files
from cdp_replay.recipe.spelling import closest, did_you_mean, shorten
from cdp_replay.recipe.templates import placeholder
from cdp_replay.remedies import Remedy
from cdp_replay.store.effect_keys import effect_key, former_keys, keyed_secrets, released_key

_LINES_NAMED = 6
_ROWS_READ_AT_ONCE = 10_000
_ALIKE_DIGITS = str.maketrans("23456789", "11111111")
"""Whether a cell is a number depends on where its digits and zeros stand, and not on which digits they are."""


@attrs.frozen
class Input:
    line: int
    cells: tuple[str, ...]
    """As the file shows them, or as a number or a date was taken, but for secrets."""
    params: Mapping[str, object] = attrs.field(repr=False)
    fact: str
    """Equal for rows that would have the same effect."""
    digest: str
    """Equal for rows whose every cell is the same."""
    secrets: str
    """Equal for rows that agree in each secret's column that does or may make a row another one."""
    further_lines: tuple[tuple[str, ...], ...] = ()
    """The cells of the lines below that give more items of its lists."""

    @property
    def former_facts(self) -> tuple[str, ...]:
        """What its fact was before each of the recipe's added parameters."""
        return former_keys(self.fact)


@attrs.frozen
class Inputs:
    columns: tuple[str, ...]
    rows: list[Input]
    warnings: list[str]
    wants_bom: bool
    unused_columns: tuple[str, ...]
    """Those that fill no parameter. Nothing in them is entered."""
    undecided_secrets: tuple[str, ...]
    """The secrets in columns that may or may not make a row another one."""
    as_released: Callable[[], Mapping[int, Input]] = attrs.field(repr=False, eq=False)
    """The rows as version 0.3.0 read them, by their place in `rows`."""


def read_inputs(
    loaded: LoadedRecipe,
    source: RowsSource,
    common: Mapping[str, object],
    reading: ReadOptions,
    *,
    remote: bool = False,
    environ: Mapping[str, str] | None = None,
) -> Inputs:
    """`common` holds the values that every row shares. `environ` has the secrets, unless the batch is `remote`."""
    edition = _edition_of(source)
    headings = grouping.headings_for(loaded.recipe, reading).values()
    folder = Path(source).expanduser().parent if isinstance(source, str | os.PathLike) else None
    with collector_paused():
        table = read_rows(source, [heading for own in headings for heading in own], reading)
        table = grouping.without_unticked_lines(_without_guards(table), loaded.recipe, reading)
        reader = _RowReader(loaded, table, common, reading, folder, remote, environ or {}, edition)
        warnings = [*table.warnings, *reader.check_columns(), *reader.doubts()]
        groups = reader.groups_to_read(warnings)
        reader.read_all(reader.suspects_among(groups))
    rows = reader.read_all(groups)

    @functools.cache
    def read_as_released() -> dict[int, Input]:
        if lists.declared(loaded.recipe):  # It had no lists.
            return {}
        lines = [Row(row.line, tuple(map(as_released, row.cells))) for row in table.rows]
        old = _RowReader(
            loaded, attrs.evolve(table, rows=lines), common, reading, folder, remote, environ or {}, edition
        )
        found = {}
        for index, line in enumerate(lines):
            with contextlib.suppress(RecipeError):  # It would have refused that row, so it never sent it.
                found[index] = old.read([line], converts=False)
        return found

    warnings += _twins(rows)
    return Inputs(table.columns, rows, warnings, table.wants_bom, reader.unused, reader.undecided, read_as_released)


def _edition_of(source: RowsSource) -> str:
    """The same only while a file is untouched. It stands in for secrets that may have no digest."""
    if isinstance(source, str | os.PathLike):
        with contextlib.suppress(OSError):
            status = Path(source).expanduser().stat()
            return f"{status.st_ino}:{status.st_mtime_ns}"
    return os.urandom(8).hex()


def _without_guards(table: Table) -> Table:
    """A file of ours can come back as rows. The `'` that keeps its text from being a formula is no part of an input."""
    if table.columns[-1] == GUARDED_HEADING:
        rows = [
            Row(row.line, tuple(map(unguarded_throughout, row.cells[:-1])) if row.cells[-1] else row.cells[:-1])
            for row in table.rows
        ]
        return attrs.evolve(table, columns=table.columns[:-1], rows=rows)
    if not {"status", "error", "bundle"} <= {heading.removeprefix("result_") for heading in table.columns}:
        return table
    rows = [Row(row.line, tuple(map(unguarded, row.cells))) for row in table.rows]
    return attrs.evolve(table, rows=rows)


class _RowReader:
    def __init__(
        self,
        loaded: LoadedRecipe,
        table: Table,
        common: Mapping[str, object],
        reading: ReadOptions,
        folder: Path | None,
        remote: bool,
        environ: Mapping[str, str],
        edition: str,
    ) -> None:
        self._edition = edition
        self._recipe, self._table, self._common, self._folder = loaded.recipe, table, common, folder
        self._beside = loaded.path.parent if loaded.path else None
        headings = grouping.headings_for(self._recipe, reading)
        found = table.positions([heading for own in headings.values() for heading in own])
        self._positions = {name: found[each] for name, own in headings.items() for each in own[::-1] if each in found}
        self._spread = [
            listed
            for listed in lists.declared(self._recipe).values()
            if any(column.name in self._positions for column in lists.field_columns(listed))
        ]
        """The lists that have a column for each field, and a line for each item."""
        self._fields = {column.name: column for listed in self._spread for column in lists.field_columns(listed)}
        self._params = {param.name: param for param in self._recipe.params} | self._fields
        self._key = grouping.key_position(table, reading.group_by) if reading.group_by else None
        self._secrets = {name for name, param in self._params.items() if param.is_secret}
        self._unmarked = unmarked_secrets(self._recipe, loaded.callees)
        self._reading, self._paths = reading, path_params(self._recipe)
        self._by_value = {name for name in self._positions if self._params[name].type in ("number", "date")}
        self._by_value -= self._secrets
        self._not_shown = {self._positions[name] for name in self._by_value}
        self.unused = tuple(
            heading or f"column {at + 1}"
            for at, heading in enumerate(table.columns)
            if at not in (*self._positions.values(), self._key)
            and (heading or any(row.cells[at].strip() for row in table.rows))
        )
        self.undecided = tuple(name for name in undecided_secrets(self._recipe) if name in self._positions)
        self._converters = {
            name: converter_for(self._params[name], [row.cells[position] for row in table.rows], reading)
            for name, position in self._positions.items()
        }
        self._remote = remote
        self._environ = dict.fromkeys(map(secret_variable, self._secrets), "-") if remote else environ

    def check_columns(self) -> list[str]:
        """Raises what is wrong with every row alike, and returns what may be."""
        table, positions = self._table, self._positions
        unfilled = [
            attrs.evolve(param, default=None if param.required else "") if name in self._fields else param
            for name, param in self._params.items()
            if name not in positions and name not in self._common and param not in self._spread
        ]
        twice, named = (name for name in self._common if name in positions), self._reading.columns or {}
        problems = [f"{name!r} is given both by a column and by {Remedy.PARAMS}. Keep one." for name in twice]
        problems += [
            f"{name!r} is no parameter of the recipe." for name in (*self._common, *named) if name not in self._params
        ]
        problems += filter(None, map(self._lack, unfilled))
        for name in (listed.name for listed in self._spread if listed.name in (*positions, *self._common)):
            problems.append(f"{name!r} is given both as a whole and by the columns of its fields. Keep one.")
        if self._key is not None and not self._spread:
            fields = [each.name for listed in self._recipe.params for each in lists.field_columns(listed)]
            lack = f"no column is named {shorten(' or '.join(fields), 200)}" if fields else "the recipe has no list"
            problems.append(f"{Remedy.GROUP_BY} gathers the items of a list, and {lack}.")
        for name in self._secrets & {*positions, *self._common} if self._remote else ():
            problems.append(f"Temporal would store the secret {name!r}. Set {secret_variable(name)} on each worker.")
        for name in keyed_secrets(self._recipe) if self._remote else ():
            problems.append(f"Only the workers have the secret {name!r}, so it cannot be in `key`. Take it out.")
        for name in self._unmarked if self._remote else ():
            problems.append(f"Temporal would store {name!r}, which fills a secret. Give it `secret: true`.")
        if problems:
            raise RecipeError(f"The columns of {table.name} do not fit the recipe:", problems)
        return [
            f"No column gives {param.name!r}, so it is left empty."
            if param.name in self._fields
            else f"No column gives {param.name!r}, so every row uses its default, {shorten(param.default or '')!r}."
            for param in unfilled
            if not param.is_secret
        ]

    def doubts(self) -> Iterator[str]:
        yield from map(warning_of, self._unmarked)
        for name, position in self._positions.items():
            yield from doubts_about(self._params[name], [row.cells[position] for row in self._table.rows])

    def _lack(self, param: Param) -> str:
        if (heading := self._reading.heading_of(param.name)) != param.name:
            return f"No column is named {heading!r}, as given for {param.name!r}.{did_you_mean(heading, self.unused)}"
        spare = {loosely(heading): heading for heading in self._table.columns if heading in self.unused}
        name = loosely(param.name)
        near = closest(name, spare) or next((column for column in spare if column.startswith(name)), None)
        if param.is_secret and not self._environ.get(variable := secret_variable(param.name)):
            return self._doubt(param, spare[near]) if near else f"The secret {param.name!r} is missing. Set {variable}."
        has_value = param.is_secret or param.default is not None
        if has_value and self._reading.use_defaults:
            return ""
        if near or (self.unused and not param.is_secret):
            only = next(iter(spare.values())) if len(spare) == 1 else ""
            return self._doubt(param, spare[near] if near else only)
        if not has_value:
            return f"No column is named {param.name!r}. Add one, or {Remedy.GIVE_PARAM(name=param.name)}."
        return ""

    def _doubt(self, param: Param, meant: str) -> str:
        unused = shorten(", ".join(map(repr, self.unused)), 200)
        otherwise = Remedy.GIVE_PARAM(name=param.name)
        if param.is_secret:
            otherwise = f"set {secret_variable(param.name)} and give {Remedy.USE_DEFAULTS}"
        elif param.default is not None:
            otherwise = f"give every row the default, {shorten(param.default)!r}, with {Remedy.USE_DEFAULTS}"
        return (
            f"No column is named {param.name!r}, and no parameter takes {unused}. "
            f"If {repr(shorten(meant)) if meant else 'one'} is meant, rename it or say so with "
            f"{Remedy.COLUMN(name=param.name, heading=meant or 'HEADING')}. If not, {otherwise}."
        )

    def groups_to_read(self, warnings: list[str]) -> list[list[Row]]:
        """The lines of each run."""
        shared = [position for name, position in self._positions.items() if name not in self._fields]
        if self._key is not None:
            groups = grouping.grouped(self._table, self._key, shared)
            warnings += islice(grouping.split_groups(self._table, groups, self._key), _LINES_NAMED)
            return groups
        if self._spread:
            grouping.refuse_ungrouped(self._table, shared)
        return [[row] for row in self._table.rows]

    def suspects_among(self, groups: list[list[Row]]) -> list[list[Row]]:
        """Those of a large table that seem to have a wrong cell. To find them takes a fraction of reading them all."""
        if len(self._table.rows) <= _ROWS_READ_AT_ONCE:
            return []
        # Any text is nearly always right, and there is most of it.
        free = {name for name in self._positions if self._params[name].type == "text"}
        for names in (self._positions.keys() - free, free):
            if lines := {line for name in names for line in islice(self._unfit_lines(name), limits.RECIPE_PROBLEMS)}:
                return [group for group in groups if any(row.line in lines for row in group)]
        return []

    def _unfit_lines(self, name: str) -> Iterator[int]:
        param, position = self._params[name], self._positions[name]
        is_any_number = param.type == "number" and not param.choices
        fitting: set[tuple[type, str]] = set()
        for row in self._table.rows:
            cell = row.cells[position]
            if (form := (type(cell), cell.translate(_ALIKE_DIGITS) if is_any_number else cell)) not in fitting:
                if not self._fits(name, cell):
                    yield row.line
                elif len(fitting) < _ROWS_READ_AT_ONCE:
                    fitting.add(form)

    def _fits(self, name: str, cell: str) -> bool:
        try:
            return not type_fault(self._params[name], self._converters[name](cell))
        except ValueError:
            return False

    def read_all(self, groups: Iterable[Sequence[Row]]) -> list[Input]:
        rows: list[Input] = []
        problems: list[str] = []
        for group in groups:
            try:
                rows.append(self.read(group))
            except RecipeError as error:
                problems += error.problems
            if len(problems) >= limits.RECIPE_PROBLEMS:
                problems.append("The lines after this one were not checked.")
                break
        if problems:
            raise RecipeError(f"{self._table.name} has rows that do not fit the recipe, so none was run:", problems)
        return rows

    def read(self, group: Sequence[Row], *, converts: bool = True) -> Input:
        """Without `converts`, the fact has the values that no column gives as they came, as it had in 0.3.0."""
        row, problems = group[0], list[str]()
        lines = [self._values_in(line, problems, is_first=line is row) for line in group]
        if problems:
            raise RecipeError("", problems)
        params = dict(self._common) | {name: value for name, value in lines[0].items() if name not in self._fields}
        params |= {listed.name: grouping.items_in(listed, lines) for listed in self._spread}
        for listed in (each for each in self._recipe.params if each.fields and each.name not in self._common):
            if listed.name in params:
                params[listed.name] = with_files(self._recipe, listed, params[listed.name], self._beside_rows)
        try:
            values = resolve_params(self._recipe, params, environ=self._environ, beside=self._beside)
            recipe = self._recipe
            fact = (
                effect_key(recipe, values)
                if converts
                else str(released_key(recipe, unconverted(recipe, params, values)))
            )
        except UsageError as error:
            faults = getattr(error, "problems", None) or [str(error)]
            raise RecipeError("", [f"Line {row.line}: {fault}" for fault in faults]) from None
        params |= {name: json.loads(values[name]) for name in lists.declared(self._recipe) if name in params}
        cells, *further = map(self._cells_of, group)
        params |= {name: values[name] for name in self._paths if name in params}
        shared = {name: str(value) for name, value in self._common.items() if name not in self._secrets}
        content = [
            pair
            for line in (cells, *further)
            for pair in sorted(zip(self._table.columns, map(str.strip, line), strict=True))
        ]
        digest = hashlib.sha256(json.dumps([content, shared], sort_keys=True).encode()).hexdigest()[:32]
        secrets = digest_of(self._recipe, self.undecided, values)
        if secrets == UNTOLD:
            secrets = f"{UNTOLD}{row.line} {self._edition}"
        return Input(row.line, cells, params, fact, digest, secrets, tuple(further))

    def _values_in(self, row: Row, problems: list[str], *, is_first: bool) -> dict[str, object]:
        values: dict[str, object] = {}
        for name, position in self._positions.items():
            try:
                if is_first or name in self._fields:
                    values[name] = value = self._value(name, row.cells[position])
                    if name in self._fields and value and (unfit := type_fault(self._fields[name], value)):
                        raise ValueError(unfit)
            except ValueError as fault:
                problems.append(f"Line {row.line}: {name!r} {fault}")
        return values

    def _cells_of(self, row: Row) -> tuple[str, ...]:
        hidden = {at: name for name, at in self._positions.items() if name in self._secrets or name in self._unmarked}
        return tuple(
            placeholder(hidden[at]) if at in hidden else self._for_results(at, cell)
            for at, cell in enumerate(row.cells)
        )

    def _for_results(self, position: int, cell: str) -> str:
        text = cell if position in self._not_shown else shown(cell, self._reading.decimal)
        if isinstance(text, Broken):
            return "" if text is cell else str(cell)
        return str(text)

    def _value(self, name: str, cell: str) -> str | None:
        """An empty cell is empty text, never the demonstration's value. A file is first sought beside the rows."""
        cell = cell if name in self._by_value else shown(cell, self._reading.decimal)
        if isinstance(cell, Broken):
            raise ValueError(cell)
        value = str(self._converters[name](cell))
        if value == placeholder(name) and (name in self._secrets or name in self._unmarked):
            raise ValueError("is the mask that stands for a secret in the results. Put the secret back.")
        if name in self._secrets:
            return value or None
        return self._beside_rows(value) if name in self._paths and value else value

    def _beside_rows(self, path: str) -> str:
        return str(self._folder / path) if self._folder and os.path.isfile(self._folder / path) else path  # noqa: PTH113


def _twins(rows: list[Input]) -> Iterator[str]:
    lines: dict[str, list[int]] = {}
    for row in rows:
        lines.setdefault(row.fact + row.secrets, []).append(row.line)
    groups = [group for group in lines.values() if len(group) > 1]
    for group in groups[:_LINES_NAMED]:
        named = ", ".join(map(str, group[:_LINES_NAMED])) + " and more" * (len(group) > _LINES_NAMED)
        yield f"Lines {named} have the same inputs. Each is run."
    if len(groups) > _LINES_NAMED:
        yield f"{len(groups) - _LINES_NAMED} more groups of lines have the same inputs."
