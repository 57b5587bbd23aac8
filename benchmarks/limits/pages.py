"""What a page hands back. A run has begun by then, so it is the step that fails, with exit code 1."""

from benchmarks.limits.cases import case, write
from cdp_replay import limits


def _extract(folder, characters):
    page = folder / write(folder / "page.html", "<h1>Report</h1>")
    steps = f"""
    - {{action: navigate, url: "{page.as_uri()}"}}
    - {{action: extract, bind: text, js: "'x'.repeat({characters})"}}
    """
    return ["replay", write(folder / "recipe.yaml", "steps:", steps)]


@case("16 MiB", exit_code=1)
def page_extract(folder):
    return _extract(folder, limits.EXTRACT_CHARACTERS)


@case("MiB", exit_code=1)
def page_message(folder):
    return _extract(folder, limits.MAX_MESSAGE_BYTES)
