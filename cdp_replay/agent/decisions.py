"""An agent's logged decisions as a recipe, which repeats them one for one with no model."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.evidence.trace import find_trace, load_trace
from cdp_replay.recipe.files import check_recipe
from cdp_replay.recipe.model import Output, Param, Recipe
from cdp_replay.recipe.schema import from_plain
from cdp_replay.recipe.steps import Step
from cdp_replay.recipe.template_fields import names_used

DECISION = "agent.decision"


def recipe_of(steps: Sequence[Step], outputs: Iterable[Output], origins: Iterable[str], goal: str) -> Recipe:
    """An agent's text is literal, so any name in a step is a secret's."""
    bound = {step.output for step in steps}
    return Recipe(
        name="agent session",
        description=goal,
        params=tuple(Param(name=name, secret=True) for name in names_used(*steps)),
        outputs=tuple(output for output in outputs if output.name in bound),
        steps=tuple(steps),
        origins=tuple(origins),
    )


def logged_decisions(run: str | os.PathLike[str]) -> Recipe:
    """The actions that worked in an agent's session, given by its run id, its log or its bundle."""
    events = load_trace(find_trace(os.fspath(run))).events
    started: dict[str, Any] = next((event["data"] for event in events if event["type"] == "run.started"), {})
    steps: dict[str, Step] = {}
    outputs: dict[str, Output] = {}
    origins: list[str] = []
    for decision in (event["data"] for event in events if event["type"] == DECISION):
        steps.pop(str(decision.get("undo")), None)
        if decision.get("worked"):
            step = from_plain(Step, decision.get("step"))
            steps[step.id], origins = step, decision.get("origins", [])
            if "output" in decision:
                outputs[step.output] = from_plain(Output, decision["output"])
    if not steps:
        raise UsageError(f"{os.fspath(run)} holds no action of an agent. Give the `run_id` of a Backend's session.")
    recipe = recipe_of(list(steps.values()), outputs.values(), origins, str(started.get("goal", "")))
    return check_recipe(attrs.evolve(recipe, id=str(started.get("runId", ""))))
