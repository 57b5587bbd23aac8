"""Routes that read and change stored recipes. Every change names the revision of the file that it was based on."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path
from typing import Any, get_args

import attrs
from starlette.responses import Response

from cdp_replay.effects.secret_needs import surely_needed
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.healing import configured_healer, proposals
from cdp_replay.healing.healer import NOT_CONFIGURED
from cdp_replay.healing.requested import change_in_words
from cdp_replay.jobs.batch_history import move_batches
from cdp_replay.jobs.blank_sheet import group_column, write_blank_sheet
from cdp_replay.panel.api_activities import uploaded
from cdp_replay.panel.api_call import ApiCall, explain, route
from cdp_replay.panel.batching import batches_folder
from cdp_replay.player.secret_sources import SecretSources
from cdp_replay.recipe import edit, plan
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.diff import diff_lines, diff_recipes
from cdp_replay.recipe.edit_requests import read_edit
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe, read_text
from cdp_replay.recipe.params import path_params
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.recorder import corrections
from cdp_replay.store import catalog, overview, renaming, revisions, versions


def listing(call: ApiCall) -> Any:
    entries = catalog.stored_recipes()
    return {"recipes": [attrs.asdict(entry) | {"health": overview.health_of(entry.path)} for entry in entries]}


def show(call: ApiCall) -> Any:
    path = call.path
    text = read_text(path)
    about = {"name": path.stem, "text": text, "revision": revisions.revision_of(text)}
    try:
        recipe = parse_recipe(text)
    except RecipeError as error:
        return about | {"invalid": explain(error)}
    shown, files = plan.plan_json(recipe), path_params(recipe)
    for line, (_, step) in zip(shown["steps"], plan.numbered_steps(recipe.steps), strict=True):
        line |= {
            "fields": {key: value for key, value in to_plain(step).items() if key != "steps"},
            "texts": edit.texts_of(step),
            "marking": corrections.marking_of(step) if corrections.can_be_marked(step) else None,
        }
    options, needed = call.workshop.browsers.run_options, surely_needed(recipe, {})
    sources = SecretSources(options.get("env_file"), options.get("secret_commands"))
    for param in shown["params"]:
        param["is_file"] = param["name"] in files
        for field in param.get("fields", ()):
            field["is_file"] = f"{param['name']}.{field['name']}" in files
        param["is_set"] = param["secret"] and (sources.has(param["name"]) or param["name"] not in needed)
    return shown | about | {"group_column": group_column(recipe)}


def change(call: ApiCall) -> Any:
    path, before = call.path, revisions.recipe_at(call.path, call.get("revision", str))
    after = read_edit(call.fields).apply(before)
    return {"version": revisions.save_edit(path, before, after).number}


def mark(call: ApiCall) -> Any:
    path, recipe = call.path, revisions.recipe_at(call.path, call.get("revision", str))
    marking: Any = call.get("marking", str)
    if marking not in (known := get_args(corrections.Marking)):
        raise UsageError(f"`marking` must be one of {', '.join(known)}.")
    return {"version": corrections.correct(path, recipe, call.get("step", str), marking).number}


def rename(call: ApiCall) -> Any:
    path, name = _at_rest(call), call.get("new_name", str).strip()
    if call.workshop.is_working_on(name):
        raise UsageError(f"There is a recipe named {name!r} already. Choose another name.")
    new = renaming.rename_recipe(path, name)
    proposals.move(path, new)
    if new != path and (results := batches_folder() / path.stem).is_dir():
        move_batches(results, batches_folder() / new.stem)
    return {"name": new.stem}


def delete(call: ApiCall) -> None:
    path = _at_rest(call)
    renaming.delete_recipe(path)
    proposals.discard(path)
    shutil.rmtree(batches_folder() / path.stem, ignore_errors=True)


def _at_rest(call: ApiCall) -> Path:
    """The recipe's file, if it is as the person saw it and nothing here is using it."""
    path = call.path
    revisions.text_at(path, call.get("revision", str))
    if call.workshop.is_working_on(path.stem):
        raise UsageError(f"A run or a recording of {path.stem!r} is under way. Let it end, or cancel it.")
    return path


def check_text(call: ApiCall) -> None:
    parse_recipe(call.get("text", str))


def save_text(call: ApiCall) -> Any:
    reason = "edited in words" if call.get("in_words", bool, False) else "edited as YAML"
    return {
        "version": revisions.save_text_at(call.path, call.get("revision", str), call.get("text", str), reason).number
    }


def export(call: ApiCall) -> Response:
    return Response(read_text(call.path), media_type="application/octet-stream")


def blank_sheet(call: ApiCall) -> Response:
    with tempfile.TemporaryDirectory(dir=call.workshop.uploads) as folder:
        write_blank_sheet(load_recipe(call.path), sheet := Path(folder, "rows.xlsx"))
        return Response(sheet.read_bytes(), media_type="application/octet-stream")


async def suggest(call: ApiCall) -> Any:
    """Nothing is saved and nothing runs: the answer is a text that the person may accept."""
    if (healer := configured_healer(os.environ)) is None:
        raise UsageError(f"A change in words needs a model, and {NOT_CONFIGURED}.")
    text = revisions.text_at(call.path, call.get("revision", str))
    changed = dump_recipe(await change_in_words(parse_recipe(text), call.get("request", str), healer), text)
    return {"text": changed, **difference(text, changed)}


def difference(before: str, after: str) -> dict[str, Any]:
    try:
        changes = diff_recipes(parse_recipe(before), parse_recipe(after))
    except RecipeError:
        changes = ["One of the two is not a valid recipe, so only their lines are compared."]
    return {"changes": changes, "lines": diff_lines(before, after)}


def history(call: ApiCall) -> Any:
    listed = [
        attrs.asdict(version, filter=lambda field, _: field.name != "text") for version in versions.history(call.path)
    ]
    return {"versions": listed[::-1]}


def compare(call: ApiCall) -> Any:
    known = versions.history(call.path)
    return difference(*(versions.find_version(known, call.get(side, int)).text for side in ("old", "new")))


def roll_back(call: ApiCall) -> Any:
    revisions.text_at(call.path, call.get("revision", str))
    return {"version": versions.rollback(call.path, call.get("version", int)).number}


def decide_proposal(call: ApiCall) -> None:
    if not call.get("accept", bool):
        proposals.discard(call.path)
        return
    proposal = proposals.proposal_for(call.path)
    if revisions.revision_of(proposal.after) != call.get("revision", str):
        raise versions.ChangedMeanwhile("A later run has proposed something else. Look at that first.")
    proposal.accept()


def import_file(call: ApiCall) -> Any:
    source = uploaded(call, call.get("upload", str))
    added = catalog.import_to_store(source)
    return {"names": list(added), "message": f"Imported {count(len(added), 'recipe')} from {shorten(source.name)}."}


ROUTES = [
    route("GET", "/recipes", listing),
    route("POST", "/imports", import_file),
    route("POST", "/checks", check_text),
    route("GET", "/recipes/{name}", show),
    route("GET", "/recipes/{name}/text", export),
    route("GET", "/recipes/{name}/sheet", blank_sheet),
    route("POST", "/recipes/{name}/text", save_text),
    route("POST", "/recipes/{name}/name", rename),
    route("POST", "/recipes/{name}/deletion", delete),
    route("POST", "/recipes/{name}/edits", change),
    route("POST", "/recipes/{name}/marks", mark),
    route("POST", "/recipes/{name}/suggestions", suggest),
    route("GET", "/recipes/{name}/versions", history),
    route("GET", "/recipes/{name}/difference", compare),
    route("POST", "/recipes/{name}/rollback", roll_back),
    route("POST", "/recipes/{name}/proposal", decide_proposal),
]
