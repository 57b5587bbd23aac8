"""What a list sends for an option is not shown to the person, so it can be anything."""

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recorder.event_redaction import EventRedaction
from cdp_replay.recorder.shown_secrets import ShownSecrets


def test_an_options_hidden_value_is_not_stored():
    chosen = ev.Choose(id="1", at=1.0, options=("Production",), codes=("q7Zk2mX9vB4nR8tLw3Hd",))
    stored = str(EventRedaction([chosen], ShownSecrets()).conceal(chosen))
    assert "Production" in stored and chosen.codes[0] not in stored
