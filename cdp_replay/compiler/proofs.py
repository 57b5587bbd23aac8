"""Chooses, from the lines that appeared after a commit, those that a replay must show too."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.values import Values
from cdp_replay.effects.page_lines import FEW, PageLine
from cdp_replay.effects.same_wording import has_own_words
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Verify
from cdp_replay.recipe.steps import Step, TargetedStep

_LONGEST_WAIT_SECONDS = 8.0
_MOST_LINES = 8


def with_proof(step: Step, interaction: Interaction, values: Values, earlier: Sequence[Step]) -> Step:
    checks = step.verify
    if not (step.commit and checks and (checks.requests or checks.loads)) or checks.closes_tab or checks.opens_tab:
        return step
    appeared = _in_time(interaction)
    # A toast can be followed by another page, and a quick replay may never get to show it.
    arrivals = [at for at, each in enumerate(interaction.caused) if isinstance(each, ev.Arrived) and each.new_document]
    on_last_page = [each for each in appeared if arrivals and interaction.caused.index(each) > arrivals[-1]]
    worded = {each: PageLine(values.confirmation(each.text), each.place) for each in appeared if each.place != "page"}
    lines = {each: line for each, line in worded.items() if has_own_words(line.text)}
    last = list(dict.fromkeys(lines[each] for each in on_last_page if each in lines))
    first = list(dict.fromkeys(line for line in lines.values() if line not in last))
    is_crowded = any(each.place == "page" for each in appeared)
    # A page that shows an input by itself, or inputs in several lines, is the stored record's, as is its other text.
    echoes = [each for each in on_last_page if each in worded and templates.names_in(worded[each].text)]
    is_record = len(echoes) > 1 or any(each not in lines for each in echoes)
    proofs = _chosen(last, checks, is_crowded=is_crowded or is_record, is_new_page=True)
    proofs = proofs or _chosen(first, checks, is_crowded=is_crowded, is_new_page=False)
    if not proofs and (before := _same_commit(step, earlier)):
        return evolve(step, verify=evolve(checks, shows=before.shows, also_shows=before.also_shows, only_new=True))
    shows = proofs[-1] if proofs else PageLine("")
    # These are no news at replay: what is red anyway, and all that came with a line that may be a mere heading.
    is_plain = bool(proofs) and not (shows.suggests_success and (shows in last or not last))
    answered = max((sent.answered for sent in interaction.writes), default=0.0)
    is_early = any(line == shows and (each.at_once or each.at < answered) for each, line in lines.items())
    is_early = is_early and not arrivals and len(interaction.writes) > 0
    others = [
        line.text for line in (*first, *last) if line != shows and (is_plain or is_early or line.place == "alarm")
    ]
    also = tuple(others[-_MOST_LINES:])
    checks = evolve(checks, shows=shows.text, also_shows=also, only_new=True, shows_early=is_early)
    # With no text to wait for, an error is looked for once the page has taken in the answer.
    has_drawn = any(change.structural for change in interaction.own(ev.Changed)) and bool(
        step.verify and step.verify.shows
    )
    return evolve(step, verify=evolve(checks, redraws=not proofs and (checks.redraws or has_drawn)))


def _in_time(interaction: Interaction) -> list[ev.Appeared]:
    """What comes while a person lingers is left out, unless nothing came before it."""
    appeared = [each for each in interaction.all(ev.Appeared) if each.tab == interaction.gesture.tab]
    ends = [interaction.end, *(sent.ended for sent in interaction.own(ev.Sent)), *(each.at for each in appeared[:1])]
    return [each for each in appeared if each.at <= max(ends) + _LONGEST_WAIT_SECONDS]


def _chosen(lines: list[PageLine], checks: Verify, *, is_crowded: bool, is_new_page: bool) -> list[PageLine]:
    """A known word for success only picks among the new lines. Without one, it is their place that counts."""
    messages = [line for line in lines if line.place != "text"]
    if good := [line for line in messages if line.suggests_success]:
        return good[:1]
    plain = [line for line in lines if line.place == "text"]
    if good := [line for line in plain if line.suggests_success and (line.is_sentence or len(plain) <= FEW)]:
        return good[:1]
    # What is red on another page is about its record, which another run's need not share.
    if messages := [line for line in messages if line.place != "alarm" or not is_new_page]:
        return messages
    if is_crowded or len(plain) > FEW or _leads_to_a_record(checks):
        return []
    has_verdict = any(each.statuses or each.creates or "=" in "".join(each.shape) for each in checks.requests)
    return [line for line in plain if line.is_sentence or not has_verdict or len(plain) == 1]


def _leads_to_a_record(checks: Verify) -> bool:
    """The plain text of a record's own page is its data."""
    return "{id}" in checks.url or bool(templates.names_in(checks.url))


def _same_commit(step: Step, earlier: Sequence[Step]) -> Verify | None:
    """A confirmation that is still there from the same button's last press could not appear again."""

    def kind(each: Step) -> object:
        control = (each.target.role, each.target.name) if isinstance(each, TargetedStep) and each.target else None
        requests = (each.verify or Verify()).requests
        return control, each.page, [(sent.method, sent.url, sent.operation, sent.shape) for sent in requests]

    return next((each.verify for each in reversed(earlier) if each.commit and kind(each) == kind(step)), None)
