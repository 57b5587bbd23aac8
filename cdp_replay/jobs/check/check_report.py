"""What `check` found, as values and as JUnit XML."""

from __future__ import annotations

from typing import Any, Literal
from xml.etree import ElementTree

import attrs

from cdp_replay.lazy_regex import lazy_regex

_NOT_XML = lazy_regex("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@attrs.frozen
class Trial:
    """One run of the check. It passed if it has no `fault`."""

    group: Literal["passes", "samples", "changes"]
    name: str
    seconds: float
    fault: str = ""
    step_id: str = ""
    bundle: str = ""


@attrs.frozen
class FragileStep:
    number: str
    id: str
    intent: str
    faults: list[str]


@attrs.frozen
class CheckReport:
    recipe: str
    seed: int
    trials: list[Trial]
    fragile: list[FragileStep]
    not_reached: list[str]
    """The steps that no trial got to, such as those after a commit that was held back."""

    @property
    def ok(self) -> bool:
        return not any(trial.fault for trial in self.trials)

    def to_json(self) -> dict[str, Any]:
        return {"ok": self.ok, **attrs.asdict(self)}

    def to_junit(self) -> str:
        counts = {
            "tests": len(self.trials) + len(self.not_reached),
            "failures": sum(bool(trial.fault) for trial in self.trials),
            "errors": 0,
            "skipped": len(self.not_reached),
            "time": f"{sum(trial.seconds for trial in self.trials):.3f}",
        }
        root = ElementTree.Element("testsuites")
        suite = _add(root, "testsuite", name=self.recipe, **counts)
        _add(_add(suite, "properties"), "property", name="seed", value=self.seed)
        for trial in self.trials:
            group, time = f"{self.recipe}.{trial.group}", f"{trial.seconds:.3f}"
            case = _add(suite, "testcase", classname=group, name=trial.name, time=time)
            if trial.fault:
                details = f"{trial.fault}\nEvidence: {trial.bundle}" if trial.bundle else trial.fault
                _add(case, "failure", message=trial.fault).text = _NOT_XML.sub("", details)
        for step in self.not_reached:
            case = _add(suite, "testcase", classname=f"{self.recipe}.steps", name=step, time=0)
            _add(case, "skipped", message="No trial reached it.")
        ElementTree.indent(root)
        return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"  # type: ignore[no-any-return]


def _add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
    return ElementTree.SubElement(parent, tag, {name: _NOT_XML.sub("", str(text)) for name, text in attributes.items()})
