"""Our recipes come from the recorder, unedited."""

from dataclasses import dataclass
from pathlib import Path

import cdp_replay
from cdp_replay.demo.person import Person


@dataclass(frozen=True)
class Recorded:
    path: Path
    params: list[str]
    """The parameter that each typed value became, in the order of typing."""

    def job(self, task):
        """What a contender is handed: the peers read the steps, and we read the recipe and its parameters."""
        rows = [[*task.steps[: -len(row)], *row] for row in task.more_rows]
        params, *more_params = map(self._params_of, [task.steps, *rows])
        return task.to_json() | {"recipe": str(self.path), "params": params, "more_params": more_params}

    def _params_of(self, steps):
        return dict(zip(self.params, [step.value for step in steps if step.value is not None], strict=True))


async def demonstrate(person, task):
    for step in task.steps:
        await (person.click(step.css) if step.value is None else person.type(step.css, step.value))
    await person.see(task.done)


async def record(task, path):
    async with cdp_replay.launch() as browser, cdp_replay.Recorder(browser, task.url, name=path.stem) as recorder:
        await demonstrate(Person(recorder.page), task)
    task.confirm("the demonstration")
    path.unlink(missing_ok=True)
    recorder.recipe.save(path)
    return Recorded(path, [step.value.strip("{}") for step in recorder.recipe.steps if step.action == "type"])
