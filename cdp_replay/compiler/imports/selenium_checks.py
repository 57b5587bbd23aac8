"""Selenium IDE's assertions and reads, as JavaScript for `wait` and `extract` steps."""

from __future__ import annotations

from cdp_replay.lazy_regex import lazy_regex

_TEXT = "e.innerText.trim()"
_VISIBLE = "e.checkVisibility({visibilityProperty: true})"
_EDITABLE = "!e.disabled && !e.readOnly"

READS = {"Text": _TEXT, "Value": "e.value", "SelectedValue": "e.value", "SelectedLabel": "e.selectedOptions[0]?.text"}
"""What a command of each name reads from its element, `e`."""
_STATES = {"Checked": "e.checked", "Editable": _EDITABLE, "Visible": _VISIBLE}

CHECK = lazy_regex(
    r"(assert|verify|waitFor)(?:Element)?(Not)?(Present|Visible|Editable|Checked|Text|Value|SelectedValue|SelectedLabel)"
)


def check_js(subject: str, negated: bool, elements: str, expected: str) -> str:
    """An expression that is true when the check holds. `elements` and `expected` are expressions too."""
    if subject == "Present":
        return f"{elements}.length {'=== 0' if negated else '> 0'}"
    test = _STATES.get(subject) or f"{READS[subject]} === {expected}"
    if subject == "Visible" and negated:
        return f"(e => !e || !{test})({elements}[0])"
    return f"(e => e && {f'!({test})' if negated else test})({elements}[0])"
