"""Rows as a recipe's inputs. Every row is checked before any runs."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path

import attrs

from cdp_replay import limits
from cdp_replay.effects.secret_inputs import UNTOLD, digest_of, undecided_secrets
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.jobs.formulas import unguarded
from cdp_replay.jobs.rows import ReadOptions, Row, RowsSource, Table, read_rows
from cdp_replay.jobs.rows.columns import converter_for, doubts_about
from cdp_replay.jobs.rows.number_formats import shown
from cdp_replay.jobs.rows.released import as_released
from cdp_replay.jobs.rows.table import Broken, loosely
from cdp_replay.player.job import LoadedRecipe
from cdp_replay.player.unmarked_secrets import unmarked_secrets, warning_of
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.params import path_params, resolve_params, secret_variable, type_fault, unconverted
from cdp_replay.recipe.spelling import closest, did_you_mean, shorten
from cdp_replay.recipe.templates import placeholder
from cdp_replay.remedies import Remedy
from cdp_replay.store.effect_keys import effect_key, keyed_secrets, released_key

_LINES_NAMED = 6
_ROWS_READ_AT_ONCE = 10_000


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
) -> Inputs:
    """`common` holds the values that every row shares. A `remote` batch finds its secrets where it runs."""
    edition = _edition_of(source)
    table = read_rows(source, [reading.heading_of(param.name) for param in loaded.recipe.params], reading)
    table = _without_guards(table)
    folder = Path(source).expanduser().parent if isinstance(source, str | os.PathLike) else None
    reader = _RowReader(loaded, table, common, reading, folder, remote, edition)
    warnings = [*table.warnings, *reader.check_columns(), *reader.doubts()]
    rows: list[Input] = []
    problems: list[str] = []
    for row in reader.rows_to_read():
        try:
            rows.append(reader.read(row))
        except RecipeError as error:
            problems += (f"Line {row.line}: {problem}" for problem in error.problems)
        if len(problems) >= limits.RECIPE_PROBLEMS:
            problems.append("The lines after this one were not checked.")
            break
    if problems:
        raise RecipeError(f"{table.name} has rows that do not fit the recipe, so none was run:", problems)

    @functools.cache
    def read_as_released() -> dict[int, Input]:
        lines = [Row(row.line, tuple(map(as_released, row.cells))) for row in table.rows]
        old = _RowReader(loaded, attrs.evolve(table, rows=lines), common, reading, folder, remote, edition)
        found = {}
        for index, line in enumerate(lines):
            with contextlib.suppress(RecipeError):  # It would have refused that row, so it never sent it.
                found[index] = old.read(line, converts=False)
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
    """A results file can come back as rows. The `'` that keeps its text from being a formula is no part of an input."""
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
        edition: str,
    ) -> None:
        self._edition = edition
        self._recipe, self._table, self._common, self._folder = loaded.recipe, table, common, folder
        self._beside = loaded.path.parent if loaded.path else None
        self._params = {param.name: param for param in self._recipe.params}
        self._secrets = {name for name, param in self._params.items() if param.is_secret}
        self._unmarked = unmarked_secrets(self._recipe, loaded.callees)
        self._reading, self._paths = reading, path_params(self._recipe)
        headings = {name: reading.heading_of(name) for name in self._params}
        found = table.positions(headings.values())
        self._positions = {name: found[heading] for name, heading in headings.items() if heading in found}
        self._by_value = {name for name in self._positions if self._params[name].type in ("number", "date")}
        self._by_value -= self._secrets
        self._not_shown = {self._positions[name] for name in self._by_value}
        self.unused = tuple(
            heading or f"column {at + 1}"
            for at, heading in enumerate(table.columns)
            if at not in self._positions.values() and (heading or any(row.cells[at].strip() for row in table.rows))
        )
        self.undecided = tuple(name for name in undecided_secrets(self._recipe) if name in self._positions)
        self._converters = {
            name: converter_for(self._params[name], [row.cells[position] for row in table.rows], reading)
            for name, position in self._positions.items()
        }
        self._remote = remote
        self._environ = dict.fromkeys(map(secret_variable, self._secrets), "-") if remote else dict(os.environ)

    def check_columns(self) -> list[str]:
        """Raises what is wrong with every row alike, and returns what may be."""
        table, positions = self._table, self._positions
        unfilled = [param for name, param in self._params.items() if name not in positions and name not in self._common]
        twice, named = (name for name in self._common if name in positions), self._reading.columns or {}
        problems = [f"{name!r} is given both by a column and by {Remedy.PARAMS}. Keep one." for name in twice]
        problems += [
            f"{name!r} is no parameter of the recipe." for name in (*self._common, *named) if name not in self._params
        ]
        problems += filter(None, map(self._lack, unfilled))
        for name in self._secrets & {*positions, *self._common} if self._remote else ():
            problems.append(f"Temporal would store the secret {name!r}. Set {secret_variable(name)} on each worker.")
        for name in keyed_secrets(self._recipe) if self._remote else ():
            problems.append(f"Only the workers have the secret {name!r}, so it cannot be in `key`. Take it out.")
        for name in self._unmarked if self._remote else ():
            problems.append(f"Temporal would store {name!r}, which fills a secret. Give it `secret: true`.")
        if problems:
            raise RecipeError(f"The columns of {table.name} do not fit the recipe:", problems)
        return [
            f"No column gives {param.name!r}, so every row uses its default, {shorten(param.default or '')!r}."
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

    def rows_to_read(self) -> list[Row]:
        """All of them, unless a large table has cells of the wrong type: those take a tenth of the time to find."""
        rows = self._table.rows
        if len(rows) <= _ROWS_READ_AT_ONCE:
            return rows
        wrong: set[int] = set()
        for name, position in self._positions.items():
            fits = functools.lru_cache(_ROWS_READ_AT_ONCE, typed=True)(functools.partial(self._fits, name))
            unfit = (index for index, row in enumerate(rows) if not fits(row.cells[position]))
            wrong.update(islice(unfit, limits.RECIPE_PROBLEMS))
        return [rows[index] for index in sorted(wrong)] or rows

    def _fits(self, name: str, cell: str) -> bool:
        if name not in self._by_value:
            return True
        try:
            return not type_fault(self._params[name], self._converters[name](cell))
        except ValueError:
            return False

    def read(self, row: Row, *, converts: bool = True) -> Input:
        """Without `converts`, the fact has the values that no column gives as they came, as it had in 0.3.0."""
        params, problems = dict(self._common), []
        cells = [self._for_results(position, cell) for position, cell in enumerate(row.cells)]
        for name, position in self._positions.items():
            try:
                params[name] = self._value(name, row.cells[position])
            except ValueError as fault:
                problems.append(f"{name!r} {fault}")
            if name in self._secrets or name in self._unmarked:
                cells[position] = placeholder(name)
        if problems:
            raise RecipeError("", problems)
        try:
            values = resolve_params(self._recipe, params, environ=self._environ, beside=self._beside)
            recipe = self._recipe
            fact = (
                effect_key(recipe, values)
                if converts
                else str(released_key(recipe, unconverted(recipe, params, values)))
            )
        except UsageError as error:
            raise RecipeError("", getattr(error, "problems", None) or [str(error)]) from None
        params |= {name: values[name] for name in self._paths if name in params}
        shared = {name: str(value) for name, value in self._common.items() if name not in self._secrets}
        content = sorted(zip(self._table.columns, map(str.strip, cells), strict=True))
        digest = hashlib.sha256(json.dumps([content, shared], sort_keys=True).encode()).hexdigest()[:32]
        secrets = digest_of(self._recipe, self.undecided, values)
        if secrets == UNTOLD:
            secrets = f"{UNTOLD}{row.line} {self._edition}"
        return Input(row.line, tuple(cells), params, fact, digest, secrets)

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
        if name in self._paths and value and self._folder and os.path.isfile(self._folder / value):  # noqa: PTH113
            return str(self._folder / value)
        return value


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
