"""A batch on Temporal: the batch's process hands out rows, and each is a workflow that a worker carries out.

One short workflow a row keeps every history and payload small, however many rows there are.
"""

from importlib.util import find_spec

from cdp_replay.errors import UsageError

if find_spec("temporalio") is None:
    raise UsageError("Temporal needs an extra package. Install it with: pip install 'cdp-replay[temporal]'")
