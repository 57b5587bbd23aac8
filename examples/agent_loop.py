"""A model works a task out once. Its session is saved as a recipe, which then runs with no model.

    OPENAI_API_KEY=… python examples/agent_loop.py MODEL

OPENAI_BASE_URL names any compatible endpoint. The site is the demo's, served on loopback.
"""

import sys
import tempfile
from pathlib import Path

import trio
from openai import AsyncOpenAI

import cdp_replay
from cdp_replay.demo.site import serve_expenses

MOST_TURNS = 30
TASK = (
    "At {url} add an expense of 12.40 for Corner Bakery. Name the parameters merchant and amount. "
    "Do not save a recipe; just say when you are done."
)


async def work_out(task, backend, client, model):
    toolbox = cdp_replay.Toolbox(backend)
    # Only the browser's tools: this host saves the recipe itself, and shows the model no pictures.
    tools = [
        tool.as_openai_function()
        for tool in toolbox.tools()
        if tool.name.startswith("browser_") and tool.name != "browser_screenshot"
    ]
    messages = [{"role": "system", "content": toolbox.instructions}, {"role": "user", "content": task}]
    backend.log("instructions", model=model, messages=messages, tools=[tool["function"]["name"] for tool in tools])
    for _ in range(MOST_TURNS):
        completion = await client.chat.completions.create(model=model, messages=messages, tools=tools)
        answer = completion.choices[0].message
        messages.append(answer.model_dump(exclude_none=True))
        backend.log("answer", message=messages[-1])
        if not answer.tool_calls:
            return answer.content
        for call in answer.tool_calls:
            reply = await toolbox.call(call.function.name, call.function.arguments)
            print(f"{call.function.name}: {reply.text.splitlines()[0]}")
            messages.append({"role": "tool", "tool_call_id": call.id, "content": reply.text})
    raise SystemExit(f"The model did not finish in {MOST_TURNS} turns.")


async def main(model, url, path):
    task = TASK.format(url=url)
    async with cdp_replay.launch() as browser:
        async with AsyncOpenAI() as client, cdp_replay.Backend(browser, goal=task, origins=[url]) as backend:
            print("The model says:", await work_out(task, backend, client, model))
            recipe = await backend.recipe("expense", "Add an expense")
        recipe.save(path)
        result = await cdp_replay.replay(path, {"merchant": "Night Train", "amount": "89.00"}, browser=browser)
        print(f"Replayed in {result.seconds:.2f} s with {result.model_calls} model calls.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with serve_expenses() as site, tempfile.TemporaryDirectory() as folder:
        trio.run(main, sys.argv[1], site.url, Path(folder, "expense.yaml"))
        print("The site stored:", ", ".join(expense["merchant"] for expense in site.expenses))
