"""What counts as a change of the page."""

import pytest

from cdp_replay.healing.repairs import differs_for_good
from cdp_replay.recipe.parts import Target


@pytest.mark.parametrize(
    ("old", "new", "differs"),
    [
        ({"name": "Issues 4"}, {"name": "Issues 15"}, False),
        ({"name": "Issues 4"}, {"name": "Issues"}, False),
        ({"name": "3 Comments in moderation"}, {"name": "1 Comment in moderation"}, False),
        ({"name": "Open", "within": ("section: Tasks 2",)}, {"name": "Open", "within": ("section: Tasks",)}, False),
        ({"field_name": "delete[ada]"}, {"field_name": "delete[ben]"}, False),
        ({"field_name": "delete[ada]"}, {"field_name": "remove"}, True),
        ({"name": "Issues 4"}, {"name": "Tickets 4"}, True),
    ],
)
def test_todays_counts_and_this_runs_values_are_no_change(old, new, differs):
    assert differs_for_good(Target(**old), Target(**new), surroundings=True, values=["ada", "ben"]) == differs
