"""Tells a POST that only asks "are you sure?" from one that stored something before the page asked for more.

A question that is taken for a commit only makes a rerun wait for a person. A commit that is taken for a question
misses the ledger and can be sent twice. So a question has to show itself to be one.

That is: nothing says that it stored (a redirect, a 201, a new id, a "saved"), and it plainly leads on, as "Continue" or
a `/preview` does. Otherwise both steps commit.
"""

from __future__ import annotations

import re

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon, wording
from cdp_replay.text.lexicon import Phrases

_LEADS_ON = Phrases("control.leads_on")
_STORES = Phrases("control.stores")
_IS_DONE = Phrases("message.done")
_ASKING_ENDPOINT = lazy_regex(lexicon.pattern("request.asks"), re.IGNORECASE)
_DONE_FLAG = lazy_regex(lexicon.pattern("answer.stored") + "=true", re.IGNORECASE)
_STEM_LENGTH = 5


def only_asks(opener: Interaction, opener_name: str, answer: ev.Gesture, answer_name: str) -> bool:
    """Whether the writes of `opener` did no more than bring up the question that the next commit answers."""
    sent_at = max(sent.at for sent in opener.writes)
    is_new = opener.all(ev.Arrived) or answer.question != opener.gesture.question or answer.drawn >= sent_at
    # "Order confirmation" and "Resend confirmation" come after the fact.
    asked = [re.sub(r"(?i)confirmation", "", text) for text in (answer_name, answer.question)]
    if not (is_new and any(map(wording.asks_to_confirm, asked))) or _has_stored(opener, answer):
        return False
    if all(_ASKING_ENDPOINT.search(_action_of(sent)) for sent in opener.writes):
        return True
    if _STORES.found_in(opener_name) or any(sent.ids for sent in opener.writes):
        return False
    shares_a_word = _stems(opener_name) & _stems(" ".join(asked))
    is_same_deed = shares_a_word or _asks_before_deleting(opener_name, answer.question)
    is_bare = len(answer_name.split()) == 1 or wording.asks_to_confirm(answer.question)
    is_whole_page = all(sent.type == "document" for sent in opener.writes)
    return bool(_LEADS_ON.found_in(opener_name) or is_same_deed or (is_bare and is_whole_page))


def _has_stored(opener: Interaction, answer: ev.Gesture) -> bool:
    for sent in opener.writes:
        if sent.redirect or sent.method != "POST" or sent.status in (201, 202, 204):
            return True
        if any(map(_DONE_FLAG.fullmatch, sent.shape)):
            return True
    said = [answer.question, *(change.text for change in opener.all(ev.Changed) if change.place != "text")]
    return any(map(_IS_DONE.found_in, said))


def _action_of(sent: ev.Sent) -> str:
    return sent.operation or "".join(addresses.segments_of(sent.url)[-1:]).replace("checkout", "")


def _asks_before_deleting(name: str, question: str) -> bool:
    return wording.deletes(name) and wording.asks_to_confirm(question)


def _stems(text: str) -> set[str]:
    stems = {word[:_STEM_LENGTH] for word in re.findall(r"\w{3,}", lexicon.fold(text))}
    return stems.difference(lexicon.words("message.stop_words"))
