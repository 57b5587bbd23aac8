"""Which gestures commit, which of those are destructive, and which only sign in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlsplit

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.confirmations import only_asks
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, acts, name_of, searches
from cdp_replay.compiler.get_commits import writes_by_get
from cdp_replay.compiler.secrecy import secrecy_of
from cdp_replay.effects.operations import is_read
from cdp_replay.matching.terms import terms_of
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon, wording

Effect = Literal["", "sign-in", "commit", "destructive"]

_PROOFS: frozenset[ev.Secrecy] = frozenset({"password", "code"})
_STORES = lexicon.Phrases("control.stores")


def effects_of(interactions: Sequence[Interaction]) -> list[Effect]:
    effects: list[Effect] = []
    secrets: set[ev.Secrecy] = set()
    passwords: set[int] = set()
    question, is_signing_in = "", False
    for index, interaction in enumerate(interactions):
        gesture = interaction.gesture
        if isinstance(gesture, ev.Text):
            secrets.add(secrecy_of(gesture))
            passwords |= {gesture.element} if secrecy_of(gesture) == "password" else set()
        following = interactions[index + 1 : index + 4]
        effect: Effect = ""
        proves_again = is_signing_in and _proves_again(interaction, secrets, len(passwords))
        goes_on = is_signing_in and goes_on_signing_in(interaction, following)
        if proves_again or _signs_in(interaction, secrets, following):
            effect, secrets = "sign-in", set()
        elif goes_on or _leads_to_a_sign_in(interaction, following):
            effect = "sign-in" if interaction.writes else ""
        elif acts(gesture) and interaction.writes and not _opens_confirmation(interaction, following):
            effect = "destructive" if _is_destructive(interaction, "card" in secrets, question) else "commit"
            secrets = set()
        effects.append(effect)
        passwords = set() if effect else passwords
        is_signing_in = effect == "sign-in" or (
            is_signing_in and not effect and (is_part_of_a_proof(gesture) or goes_on)
        )
        question = name_of(gesture) if not effect and isinstance(gesture, ev.Clicked) else ""
    _add_quiet_commits(interactions, effects)
    return effects


def unexplained_input(interactions: Sequence[Interaction], effects: Sequence[Effect]) -> Interaction | None:
    """Where no step commits, the first after signing in that sent typed values and was no search."""
    if {"commit", "destructive"} & set(effects):
        return None
    start = max((index + 1 for index, effect in enumerate(effects) if effect == "sign-in"), default=0)
    has_typed = False
    for interaction in interactions[start:]:
        gesture = interaction.gesture
        has_typed |= isinstance(gesture, ev.Text) and not searches(gesture)
        calls = (
            DemonstratedCall(sent, interaction)
            for sent in interaction.own(ev.Sent)
            if sent.id not in interaction.incidental
        )
        sends = any(call.values and not (call.is_named_as_a_read or is_read(call.sent.operation)) for call in calls)
        if searches(gesture) and acts(gesture):
            has_typed = False
        elif has_typed and sends:
            return interaction
    return None


def _add_quiet_commits(interactions: Sequence[Interaction], effects: list[Effect]) -> None:
    """Typing that submits itself, and links that act. What comes later decides both, so this goes backwards."""
    next_effect: Effect = ""
    for index, interaction in reversed(list(enumerate(interactions))):
        if effects[index]:
            next_effect = effects[index]
        elif _submits_itself(interaction, is_followed=bool(next_effect)) or (
            not interaction.writes and writes_by_get(interaction, leads_to_commit=next_effect == "destructive")
        ):
            effects[index] = "destructive" if _is_destructive(interaction, False, "") else "commit"


def _submits_itself(interaction: Interaction, *, is_followed: bool) -> bool:
    """What typing or leaving a field sends is a draft where a later step commits, unless it shows itself to be more."""
    gesture, writes = interaction.gesture, interaction.writes
    if acts(gesture) or not writes:
        return False
    if not isinstance(gesture, ev.Text):
        return not is_followed and any(sent.carries_input for sent in writes)
    return not is_followed or secrecy_of(gesture) in _PROOFS or any(sent.type == "document" for sent in writes)


def pays(gesture: ev.Gesture) -> bool:
    """Whether a destructive gesture spends money, rather than deletes or cancels."""
    name = name_of(gesture)
    if wording.moves_money(name):
        return True
    return not wording.is_destructive(name) and not wording.deletes(gesture.question)


def _proves_again(interaction: Interaction, secrets: set[ev.Secrecy], passwords: int) -> bool:
    """A second factor: straight after a sign-in, a code or a password is sent with nothing else."""
    gesture = interaction.gesture
    if not (interaction.writes and secrets and secrets <= _PROOFS) or terms_of(gesture.amounts, {}):
        return False
    if passwords > 1 or (secrets == {"password"} and _STORES.found_in(name_of(gesture))):  # It sets a new one.
        return False
    said = (name_of(gesture), gesture.title, gesture.question, *map(_words_of, interaction.writes))
    return not any(map(wording.is_destructive, said))


def goes_on_signing_in(interaction: Interaction, following: Sequence[Interaction]) -> bool:
    """Of a gesture straight after a sign-in: it picks a second factor, answers "Stay signed in?", or lets an
    identity provider hand the session back. Anything that is not known for one of these may be a commit."""
    gesture, name = interaction.gesture, name_of(interaction.gesture)
    if not (isinstance(gesture, ev.Clicked | ev.KeyPressed | ev.Toggle) and acts(gesture)):
        return False
    if wording.is_destructive(name) or terms_of(gesture.amounts, {}):
        return False
    # A task can send a code too, to someone else.
    if wording.chooses_a_second_factor(name) and (_types_a_proof(following) or wording.is_sign_in(gesture.title)):
        return True
    if any(map(wording.is_about_remembering, (name, gesture.heading, gesture.title))):
        return True
    arrivals = [arrival.url for arrival in interaction.all(ev.Arrived) if not arrival.frame_id]
    hands_back = any(addresses.origin_of(url) != addresses.origin_of(gesture.url) for url in arrivals[-1:])
    provider = lexicon.pattern("request.identity_provider")
    return hands_back and re.search(rf"/{provider}(?:/|$)", urlsplit(gesture.url).path, re.IGNORECASE) is not None


def _types_a_proof(interactions: Sequence[Interaction]) -> bool:
    return any(isinstance(each.gesture, ev.Text) and is_part_of_a_proof(each.gesture) for each in interactions)


def is_relayed(interaction: Interaction) -> bool:
    """Whether all that it wrote came from pages on its way, which sent their forms by themselves."""
    arrived = min((arrival.at for arrival in interaction.all(ev.Arrived) if arrival.new_document), default=float("inf"))
    asked = [sent for sent in interaction.all(ev.Sent) if sent.type == "document"]
    is_a_visit = isinstance(interaction.gesture, ev.Visit) or bool(asked and asked[0].method == "GET")
    return is_a_visit and all(sent.type == "document" and sent.at >= arrived for sent in interaction.writes)


def _leads_to_a_sign_in(interaction: Interaction, following: Sequence[Interaction]) -> bool:
    """A link to a page that needs a sign-in can reach the provider's form by a POST."""
    texts = [each.gesture for each in following if isinstance(each.gesture, ev.Text)]
    is_asked = any(secrecy_of(text) == "password" or wording.is_sign_in(text.title) for text in texts)
    return bool(interaction.writes) and is_asked and is_relayed(interaction)


def is_part_of_a_proof(gesture: ev.Gesture) -> bool:
    if isinstance(gesture, ev.Text):
        return secrecy_of(gesture) in _PROOFS
    return isinstance(gesture, ev.Toggle) or not (acts(gesture) or isinstance(gesture, ev.Visit))


def _signs_in(interaction: Interaction, secrets: set[ev.Secrecy], following: Sequence[Interaction]) -> bool:
    gesture, name = interaction.gesture, name_of(interaction.gesture)
    proves = bool(secrets & _PROOFS)
    if isinstance(gesture, ev.Text):
        return proves and bool(interaction.writes) and wording.is_sign_in(gesture.title)
    if (
        not (isinstance(gesture, ev.Clicked | ev.KeyPressed) and acts(gesture))
        or not interaction.all(ev.Sent)
        or wording.is_destructive(name)
    ):
        return False
    if not proves and not interaction.writes:
        return False
    proves_next = _types_a_proof(following)
    if wording.is_sign_in(name):
        return proves or proves_next
    on_the_door = wording.is_sign_in(gesture.title) or wording.is_sign_in(gesture.question[:60])
    return on_the_door and (proves or proves_next)


def _opens_confirmation(interaction: Interaction, following: Sequence[Interaction]) -> bool:
    """A POST that is answered with "are you sure?", which the next step then answers."""
    confirming = next((m for m in following if not isinstance(m.gesture, ev.Hovered | ev.ScrolledTo)), None)
    if confirming is None or not confirming.writes or not acts(confirming.gesture):
        return False
    return only_asks(interaction, name_of(interaction.gesture), confirming.gesture, name_of(confirming.gesture))


def _is_destructive(interaction: Interaction, has_card: bool, opened_by: str) -> bool:
    gesture, name = interaction.gesture, name_of(interaction.gesture)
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
    if not re.search(r"[^\W\d_]{2}", name):
        if isinstance(gesture, ev.Clicked) and (gesture.removed or _is_drawn_as_a_deletion(gesture)):
            return True
        name = f"{name} {written}".strip()
    elif "_" in name and wording.deletes(name.replace("_", " ")):  # An icon font's name, as in `delete_forever`.
        return True
    return wording.is_destructive(name, method=method, confirm_message=" ".join(asked), card_fields=has_card)


def _is_drawn_as_a_deletion(click: ev.Clicked) -> bool:
    target = click.target
    marks = f"{target.classes} {target.test_id} {target.id} {target.hint}" if target else ""
    return any(map(wording.deletes, re.findall(r"[A-Z]?[a-z]+", marks)))


def _words_of(sent: ev.Sent) -> str:
    """What a write says that it does, for a gesture that says nothing, such as Enter in a lone field."""
    named = re.split("[ =]", sent.operation)[-1] or "".join(addresses.segments_of(sent.url)[-1:])
    words = " ".join(re.findall(r"[A-Z]?[a-z]+", named)).lower()
    return "pay" if re.fullmatch(lexicon.pattern("request.pays") + "s?", words) else words
