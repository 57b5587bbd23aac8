"""Import a file into recipe files."""

from __future__ import annotations

from pathlib import Path

from cdp_replay.compiler.imports import Imported, import_text
from cdp_replay.compiler.values import slug
from cdp_replay.errors import UsageError
from cdp_replay.recipe.files import dump_recipe, read_text_to_import
from cdp_replay.store.versions import save_text


def import_file(source: Path, destination: Path | None = None) -> dict[Path, Imported]:
    """Write the recipe in `source` to `destination`; several go into a folder of that name.

    By default that is named after the source, in the working folder. A recipe that is replaced stays in its history.
    """
    name = source.absolute().parent.name if source.stem in ("recording", "events") else source.absolute().stem
    if source.is_dir():
        source /= "recording.yaml"  # octo keeps each recording in a folder.
    name = name.removesuffix(".events") or "recording"
    found = import_text(read_text_to_import(source), name)
    written = dict(zip(_paths(found, destination, name), found, strict=True))
    for path in written:
        if path.exists() and (destination is None or path.is_dir() or path.samefile(source)):
            raise UsageError(f"{path} exists already. Name where to write with -o.")
    for path, imported in written.items():
        save_text(path, dump_recipe(imported.recipe), f"imported from {source.name}", kind="import")
    return written


def _paths(found: list[Imported], destination: Path | None, name: str) -> list[Path]:
    if len(found) == 1 and not (destination and destination.is_dir()):
        return [destination or Path(f"{name}.yaml")]
    folder = destination or Path(name)
    paths: dict[Path, None] = {}
    for imported in found:
        stem = slug(imported.recipe.name).replace("_", "-") or "test"
        names = (f"{stem}.yaml" if number == 1 else f"{stem}-{number}.yaml" for number in range(1, len(found) + 1))
        paths[next(folder / name for name in names if folder / name not in paths)] = None
    return list(paths)
