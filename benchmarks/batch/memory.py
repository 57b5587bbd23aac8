"""Sampling the memory of a process and its browser, and judging whether it is flat."""

import contextlib
import statistics
import time
from pathlib import Path

_MOST_GROWTH = 1.1
_SECONDS_BETWEEN_SAMPLES = 0.25
"""A renderer's memory doubles and falls back every few seconds, so a span's median needs many."""


def sample(batch, count_stored, pid):
    """Until `batch` ends: the rows stored so far, and the memory of `pid` and of its browser."""
    samples = []
    while batch.poll() is None:
        samples.append((count_stored(), *memory_of(pid)))
        time.sleep(_SECONDS_BETWEEN_SAMPLES)
    return samples


def with_memory(report, samples, starts, *, judges_browser=True):
    """Adds the medians of the spans of rows that begin at `starts`. Flat is none more than 10% above the first."""
    medians = {}
    for first in starts:
        if within := [sizes for stored, *sizes in samples if first <= stored < first + starts.step]:
            span = f"{first}-{first + starts.step}"
            medians[span] = [round(statistics.median(part), 1) for part in zip(*within, strict=True)]
    parts = list(zip(*medians.values(), strict=True))[: 2 if judges_browser else 1]
    is_flat = len(medians) > 1 and all(0 < max(sizes) <= sizes[0] * _MOST_GROWTH for sizes in parts)
    memory = {span: f"ours {ours} MiB, browser {browser} MiB" for span, (ours, browser) in medians.items()}
    judged = "ours and the browser's" if judges_browser else "only ours: too few rows to tell the browser's"
    return report | {"memory": memory, "judged": judged, "flat": is_flat, "holds": report["holds"] and is_flat}


def memory_of(pid):
    """The share of anonymous memory, in MiB, of a process, and of all that it started. Linux only."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return _size_of(pid), sum(map(_size_of, family[1:]))


def _size_of(pid):
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss_Anon:")[1].split()[0]) / 1024
    return 0
