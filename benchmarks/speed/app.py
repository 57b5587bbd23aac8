"""The `app` workload: search MLflow for an experiment, and give it a tag. It is a task of `benchmarks.field`."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.field.application import Server, serving
from benchmarks.field.mlflow import MLFLOW
from benchmarks.speed.workloads import Task, Workload

TAGGING = MLFLOW.tasks["tag_experiment"]


@dataclass(frozen=True, kw_only=True)
class Tagging(Task):
    """It has no `steps`: Playwright has a script of its own for it, in `app_script.py`."""

    server: Server
    values: dict

    def to_json(self):
        return super().to_json() | {"tag": self.values}


@dataclass(frozen=True)
class RecordedTagging:
    path: Path
    params: list[dict]

    def job(self, task):
        from benchmarks.field.demonstration import values_for

        params = values_for(self.params, TAGGING.shown, task.values)
        return task.to_json() | {"recipe": str(self.path), "params": params, "more_params": []}


def tagging(server, run):
    server.reset()
    values = TAGGING.given | {"value": f"pilot{run:03}"}
    return Tagging(server.url, [], "", server.effect, TAGGING.effect(**values), server=server, values=values)


def record(task, path):
    from playwright.sync_api import sync_playwright

    from benchmarks.field import demonstration

    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with sync_playwright() as playwright:
        return RecordedTagging(path, demonstration.record(playwright, task.server, TAGGING, TAGGING.shown, path))


APP = Workload(
    tagging,
    0.7,
    serve=lambda folder: serving(MLFLOW, folder / "mlflow"),
    rounds=5,
    without=("puppeteer", "bare"),
    record=record,
)
