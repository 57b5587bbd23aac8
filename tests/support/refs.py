"""Reading a snapshot as a model would."""

import re


def ref(snapshot, what, line_with=""):
    """The ref just before `what`, such as `button "Save"`, in the first line that also holds `line_with`."""
    for line in str(snapshot).splitlines():
        if line_with in line and (found := re.search(rf"\[(e\d+)\] {re.escape(what)}", line)):
            return found[1]
    raise AssertionError(f"No {what} in:\n{snapshot}")
