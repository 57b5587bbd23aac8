"""Which gestures commit, which of those are destructive, and which only sign in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.background import endpoint_of
from cdp_replay.compiler.confirmations import only_asks
from cdp_replay.compiler.secrecy import secrecy_of
from cdp_replay.matching.terms import terms_of
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon, wording

Effect = Literal["", "sign-in", "commit", "destructive"]

_DEBOUNCED_SECONDS = 0.15


def effects_of(interactions: Sequence[Interaction], home: str) -> list[Effect]:
    _return_autosaves(interactions, home)
    effects: list[Effect] = []
    secrets: set[ev.Secrecy] = set()
    question = ""
    for index, interaction in enumerate(interactions):
        if isinstance(interaction.gesture, ev.Text):
            secrets.add(secrecy_of(interaction.gesture))
        following = interactions[index + 1 : index + 4]
        effect: Effect = ""
        if not _can_commit(interaction):
            pass
        elif _signs_in(interaction, secrets, following):
            effect, secrets = "sign-in", set()
        elif interaction.writes and not _opens_confirmation(interaction, following):
            effect = "destructive" if _is_destructive(interaction, "card" in secrets, question) else "commit"
            secrets = set()
        effects.append(effect)
        question = _name_of(interaction.gesture) if not effect and isinstance(interaction.gesture, ev.Clicked) else ""
    return effects


def pays(gesture: ev.Gesture) -> bool:
    """Whether a destructive gesture spends money, rather than deletes or cancels."""
    name = _name_of(gesture)
    if wording.moves_money(name):
        return True
    return not wording.is_destructive(name) and not wording.deletes(gesture.question)


def _name_of(gesture: ev.Gesture) -> str:
    target = gesture.target
    if isinstance(gesture, ev.Choose):
        return " ".join(gesture.options)
    if isinstance(gesture, ev.KeyPressed) and (gesture.submits or gesture.control or gesture.key == "Delete"):
        return gesture.submits or ("Delete" if gesture.key == "Delete" else "")
    return (target.name or target.text or target.hint) if target else ""


def _can_commit(interaction: Interaction) -> bool:
    """Typing does not, and nor does leaving a field: what that sends is the field's autosave."""
    gesture = interaction.gesture
    if isinstance(gesture, ev.Clicked):
        return gesture.control not in ("field", "editor")
    if isinstance(gesture, ev.KeyPressed):
        return not (gesture.key == "Tab" and gesture.control)
    return isinstance(gesture, ev.Dragged | ev.Toggle | ev.Choose | ev.Files | ev.Unrecorded)


def _return_autosaves(interactions: Sequence[Interaction], home: str) -> None:
    """A debounced save can leave after the next gesture. It is still the typing's."""
    savers: dict[str, Interaction] = {}
    for interaction in interactions:
        for sent in interaction.writes:
            endpoint = endpoint_of(sent, home)
            if isinstance(interaction.gesture, ev.Text):
                savers[endpoint] = interaction
            elif (
                endpoint in savers
                and sent.at - interaction.end > _DEBOUNCED_SECONDS > sent.at - savers[endpoint].end - 3
            ):
                interaction.caused.remove(sent)
                savers[endpoint].caused.append(sent)


def _signs_in(interaction: Interaction, secrets: set[ev.Secrecy], following: Sequence[Interaction]) -> bool:
    gesture, name = interaction.gesture, _name_of(interaction.gesture)
    proves = bool(secrets & {"password", "code"})
    if (
        not isinstance(gesture, ev.Clicked | ev.KeyPressed)
        or not interaction.all(ev.Sent)
        or wording.is_destructive(name)
    ):
        return False
    if not proves and not interaction.writes:
        return False
    proves_next = any(
        isinstance(m.gesture, ev.Text) and secrecy_of(m.gesture) in ("password", "code") for m in following
    )
    if wording.is_sign_in(name):
        return proves or proves_next
    on_the_door = wording.is_sign_in(gesture.title) or wording.is_sign_in(gesture.question[:60])
    return on_the_door and (proves or proves_next)


def _opens_confirmation(interaction: Interaction, following: Sequence[Interaction]) -> bool:
    """A POST that is answered with "are you sure?", which the next step then answers."""
    confirming = next((m for m in following if not isinstance(m.gesture, ev.Hovered | ev.ScrolledTo)), None)
    if confirming is None or not confirming.writes or not _can_commit(confirming):
        return False
    return only_asks(interaction, _name_of(interaction.gesture), confirming.gesture, _name_of(confirming.gesture))


def _is_destructive(interaction: Interaction, has_card: bool, opened_by: str) -> bool:
    gesture, name = interaction.gesture, _name_of(interaction.gesture)
    asked = [
        dialog.message
        for dialog in interaction.all(ev.Asked)
        if dialog.type in ("confirm", "prompt") and dialog.accepted
    ]
    if wording.asks_to_confirm(name) or wording.asks_to_confirm(gesture.question):
        asked += [gesture.question, opened_by]
    method = "DELETE" if any(sent.method == "DELETE" for sent in interaction.writes) else ""
    written = " ".join(map(_words_of, interaction.writes))
    # "Confirm" says nothing by itself, but beside a total on a checkout it pays.
    if terms_of(gesture.amounts, {}) and any(map(wording.moves_money, (written, gesture.title))):
        return True
    name = name or written
    return wording.is_destructive(name, method=method, confirm_message=" ".join(asked), card_fields=has_card)


def _words_of(sent: ev.Sent) -> str:
    """What a write says that it does, for a gesture that says nothing, such as Enter in a lone field."""
    named = sent.operation.rpartition(" ")[2] or "".join(addresses.segments_of(sent.url)[-1:])
    words = " ".join(re.findall(r"[A-Z]?[a-z]+", named)).lower()
    return "pay" if re.fullmatch(lexicon.pattern("request.pays") + "s?", words) else words
