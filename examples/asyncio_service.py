"""An HTTP API in front of a site that has none: an asyncio service that replays a recipe for each request.

    python examples/asyncio_service.py [PORT]
    curl localhost:8000/expenses -H 'Content-Type: application/json' -d '{"merchant": "Taxi", "amount": "18.00"}'

The site is the demo's, served on loopback.
"""

import asyncio
import contextlib
import socket
import sys
from pathlib import Path

from hypercorn.asyncio import serve
from hypercorn.config import Config
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

import cdp_replay
from cdp_replay import aio
from cdp_replay.demo.site import serve_expenses

RECIPE = Path(__file__).with_name("pytest_suite") / "expense.yaml"
AT_ONCE = 4
HTTP_STATUS = {"failed": 422, "needs_person": 403, "unknown": 409}


@contextlib.asynccontextmanager
async def lifespan(_app):
    with serve_expenses() as site:
        async with aio.launch() as browser:
            yield {"browser": browser, "site": site.url, "turns": asyncio.Semaphore(AT_ONCE)}


async def add_expense(request):
    state = request.state
    try:
        params = {**await request.json(), "site": state.site}
        async with state.turns:
            result = await aio.replay(RECIPE, params, browser=state.browser, isolated=True)
    except (ValueError, TypeError):
        return JSONResponse({"error": "Send a JSON object."}, 400)
    except cdp_replay.RecipeError as error:
        return JSONResponse({"error": error.problems}, 400)
    except cdp_replay.RunError as error:
        body = {"error": error.result.failure.reason, "run": error.result.run_id}
        return JSONResponse(body, HTTP_STATUS[error.result.status])
    return JSONResponse({"receipt": result.replay_end_url, **result.outputs}, 201)


app = Starlette(routes=[Route("/expenses", add_expense, methods=["POST"])], lifespan=lifespan)

if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/expenses", flush=True)
    asyncio.run(serve(app, Config.from_mapping(bind=[f"fd://{listener.detach()}"])))
