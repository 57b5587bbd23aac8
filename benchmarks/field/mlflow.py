"""MLflow, a single-page application in React over a JSON API."""

from benchmarks.field.application import Application, Task
from benchmarks.field.person import click, fill, follow, press, see

STORE = "sqlite:///mlflow.db"
EXPERIMENTS = ("churn-forecast", "invoice-reader", "route-planner")
MODELS = ("fraud-screen", "demand-curve", "ticket-router")
SEED = f"""
from mlflow import MlflowClient
client = MlflowClient({STORE!r})
for name in {EXPERIMENTS!r}:
    client.create_experiment(name)
for name in {MODELS!r}:
    client.create_registered_model(name)
"""


def create_experiment(page, name):
    follow(page, "Experiments")
    press(page, "Create")
    fill(page.get_by_label("Experiment Name"), name)
    press(page.get_by_role("dialog"), "Create")
    see(page, name)


def search_experiments(page, search):
    follow(page, "Experiments")
    fill(page.get_by_role("textbox", name="Search experiments"), search)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Default", exact=True).wait_for(state="detached")
    return page.get_by_role("row").filter(has_text=search)


def tag_experiment(page, search, key, value):
    row = search_experiments(page, search)
    row.hover()
    press(row, "Edit tags")
    dialog = page.get_by_role("dialog")
    click(dialog.get_by_role("combobox").first)
    page.keyboard.type(key, delay=25)
    click(page.get_by_text(f'Add tag "{key}"'))
    fill(dialog.get_by_role("textbox").last, value)
    press(dialog, "Add tag")
    press(dialog, "Save tags")
    dialog.wait_for(state="hidden")


def delete_experiment(page, search):
    row = search_experiments(page, search)
    click(row.get_by_role("checkbox"))
    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    row.wait_for(state="detached")


def describe_model(page, search, description):
    press(page, "Model training")
    follow(page, "Model registry")
    press(page.get_by_role("dialog"), "Close")
    fill(page.get_by_role("textbox", name="Search registered models"), search)
    page.keyboard.press("Enter")
    page.get_by_role("link", name=MODELS[-1]).wait_for(state="detached")
    click(page.get_by_role("link", name=search))
    press(page, "Edit")
    fill(page.locator("main textarea").first, description)
    press(page, "Save")
    page.get_by_role("button", name="Save", exact=True).wait_for(state="hidden")


def hit(search):
    return next(name for name in (*EXPERIMENTS, *MODELS) if search in name)


MLFLOW = Application(
    name="mlflow",
    packages=("mlflow==3.19.0",),
    seed=lambda run: run("python", "-c", SEED),
    serve=f"mlflow server --backend-store-uri {STORE} --workers 1 --host 127.0.0.1 --port {{port}}",
    environment={
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "DO_NOT_TRACK": "true",
        "MLFLOW_MODEL_CATALOG_URI": "",
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    },
    database="mlflow.db",
    queries=(
        "select 'experiment', name from experiments where lifecycle_stage = 'active'",
        "select 'model', name, coalesce(description, '') from registered_models",
        "select 'tag', name, key, value from experiment_tags join experiments using (experiment_id)"
        " where key not like 'mlflow.%'",
    ),
    tasks={
        "create_experiment": Task(
            create_experiment,
            lambda name: ([("experiment", name)], []),
            {"name": "price-test"},
            {"name": "stock-levels"},
        ),
        "tag_experiment": Task(
            tag_experiment,
            lambda search, key, value: ([("tag", hit(search), key, value)], []),
            {"search": "churn", "key": "team", "value": "sales"},
            {"search": "invoice", "key": "stage", "value": "pilot"},
        ),
        "delete_experiment": Task(
            delete_experiment,
            lambda search: ([], [("experiment", hit(search))]),
            {"search": "churn"},
            {"search": "route"},
        ),
        "describe_model": Task(
            describe_model,
            lambda search, description: ([("model", hit(search), description)], [("model", hit(search), "")]),
            {"search": "fraud", "description": "Flags odd payments."},
            {"search": "demand", "description": "Weekly, by store."},
        ),
    },
)
