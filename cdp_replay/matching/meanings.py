"""Changes of wording that make a control ask for something else, or do something else, whatever its id says."""

from __future__ import annotations

import re
from functools import cache

from cdp_replay.matching.rewording import FILLER, canonical
from cdp_replay.matching.words import code_words, numbers_in, plain, vocabulary, words
from cdp_replay.recipe.model import Target

_SCALES = r"cents?|pence|pennies|minor units?, thousands|000s, millions, %|percent(?:age)?, basis points|bps"
# The members of one line exclude each other.
_ALTERNATIVES = (
    r"usd|us dollars?, eur|euros?|€, gbp|£, jpy|yen, cny|rmb, inr|rupees?|₹, cad, aud, chf, brl, mxn, sek, nok, dkk, "
    r"pln",
    r"\$|dollars?|usd|cad|aud|mxn, eur|euros?|€, gbp|£, ¥|jpy|cny, ₹|inr",
    _SCALES,
    r"\$|dollars?|usd|eur|euros?|€|gbp|£, cents?|pence|pennies, %|percent",
    r"kg|kilo(?:gram)?s?, g|grams?, mg, lbs?|pounds?, oz|ounces?, tonnes?|tons?",
    r"mm, cm, m|met(?:er|re)s?, km|kilomet(?:er|re)s?, inch(?:es)?, ft|feet, mi|miles?",
    r"ml, l|lit(?:er|re)s?, gal(?:lons?)?",
    r"kb, mb, gb, tb",
    r"°c|celsius, °f|fahrenheit",
    r"ms|milliseconds?, sec(?:ond)?s, minutes?|mins, hours?|hourly|hrs, days?|daily, weeks?|weekly, months?|monthly, "
    r"quarterly, years?|yearly|annual(?:ly)?",
    r"dd\W{0,3}mm\W{0,3}y+, mm\W{0,3}dd\W{0,3}y+, y+\W{0,3}mm\W{0,3}dd",
    r"utc|gmt, local time",
    r"net|netto|excl\w*|before tax, gross|brutto|incl\w*|after tax",
    r"billing|invoice|rechnungs\w+|facturation, shipping|delivery|liefer\w+|livraison, return|pick-?up",
    r"home|personal, work|business|office",
    r"sender|payer|source|origin, recipient|receiver|payee|destination",
    r"^from, ^to",
    r"arrival|check-?in, departure|check-?out",
    r"opt\W?in, opt\W?out",
    r"public(?:ly)?, private(?:ly)?|internal",
    r"cart|basket|bag, wish ?list|favou?rites",
    r"credit, debit",
    r"each|per (?:unit|item|person)|unit price, total",
)
_OTHER_PEOPLE = vocabulary(
    "emergency backup secondary alternate alternative recovery manager supervisor referrer spouse partner parent "
    "guardian friend cc bcc"
)
_WHEN_OR_HOW = vocabulary(
    "tomorrow tonight overnight schedule scheduled recurring hourly daily weekly monthly yearly annually automatically "
    "publicly privately anonymously silently monday tuesday wednesday thursday friday saturday sunday weekend "
    "morgen später demain tard mañana domani amanhã"
)
_OTHER_DEEDS = vocabulary(
    "auto force bulk mass restore revert request resend merge preview approve replace overwrite move lock unlock block "
    "report import export duplicate"
)
_PREPOSITIONS = vocabulary("to for with after before at on in from via by when until per")
_AT_ONCE = r"\b(?:now|jetzt|sofort|maintenant|ahora)\b|立即"
_LENGTH_LIMIT = r"\(?(?:(?:max\w*\.?|up to|at most) )?\d+(?: ?[/-] ?\d+)? (?:char\w*|words)[^)]*\)?"
_REMARK = r"\((?:e\.?g\.?|for example|ex\.|\d+\+? (?:digits|char\w*))[^)]*\)"
_FIELD_SYNONYMS = {
    "company": "business|organi[sz]ation|firm",
    "city": "town",
    "note": "notes|comments?|remarks?|memo",
    "phone": "(?:mobile|cell)(?: phone| number)?|contact number",
    "coupon": "(?:promo|promotion|promotional|discount|voucher|offer)(?= code)|voucher",
    "cvv": "cvc|cv2|security code",
    "username": "user id|user name|signin name|signin id",
    "message": "how can we help|enquiry|inquiry",
    "category": "kind",
    "reference": "ref",
    "state": "province|region|county",
    "vendor": "supplier|merchant",
    "customer": "client",
    "reason": "justification|purpose",
    "quantity": "qty|how many",
    "amount": "sum|how much",
    "birthday": "date of birth|birth ?date|dob",
    "description": "details",
    "shipping": "delivery",
    "website": "url|web address|homepage",
    "title": "subject|headline",
    "agree": "accept",
    "remember": "keep me signin|stay signin|keep me (?:signed|logged) in|stay (?:signed|logged) in",
    "number": r"no\.|nr",
}
_LITTLE_WORDS = vocabulary("of for to in on i and or enter type choose select what is full")
_VERBS = (
    "save update apply store keep done",
    "submit send post confirm finish complete done continue",
    "create add new save",
    "approve accept agree allow confirm sign",
    "reject decline deny refuse",
    "follow watch subscribe track",
    "unfollow unwatch mute ignore block",
    "report flag escalate",
    "share forward",
    "duplicate clone copy",
    "stop pause halt suspend",
    "renew extend",
    "start run launch begin",
    "edit modify rename update",
    "upload attach import",
    "download export",
    "reserve hold",
    "invite add",
)


@cache
def _members(line: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![^\W\d])(?<!')(?:{member})(?!\w)") for member in line.split(", ")]


def _named_in(line: str, text: str) -> set[int]:
    return {index for index, member in enumerate(_members(line)) if member.search(text)}


def contradicts(old: str, new: str) -> bool:
    """They name different units, currencies, date orders or parties: `Weight (kg)` and `Weight (lb)`."""
    before, after = plain(old), plain(new)
    if before == after or not before or not after:
        return False
    sides = [(_named_in(line, before), _named_in(line, after)) for line in _ALTERNATIVES]
    return any(was and now and not (was <= now or now <= was) for was, now in sides)


def field_change(old: Target, was: str, now: str) -> str:
    """Why a field that was labelled `was` asks for something else under `now`; empty if it asks for the same.

    Words may be added or dropped. One that gave way to another must be its synonym, or the field's id must use the new
    word: no list could hold every pair like tenant and landlord.
    """
    if contradicts(was, now) or _named_in(_SCALES, plain(was)) != _named_in(_SCALES, plain(now)):
        return "its label names another unit or party"
    if was == old.hint and old.type not in ("checkbox", "radio"):
        return ""  # A placeholder that serves as the name is often only an example.
    before, after = map(_field_wording, _without_what_both_name(plain(was), plain(now)))
    if _is_renumbered(before, after):
        return "it has another number"
    asked, asks = (vocabulary(text) - FILLER - _LITTLE_WORDS for text in (before, after))
    lost, gained = asked - asks, asks - asked
    if (lost | gained) & _OTHER_PEOPLE:
        return "its label names another party"
    own_words = code_words(f"{old.id} {old.field_name} {old.test_id}")
    is_vouched_for = bool(gained & own_words) and not lost & own_words
    is_replaced = bool(lost and gained) or (asked != asks and not asked & asks)
    return "its label asks for something else" if is_replaced and not is_vouched_for else ""


def _is_renumbered(before: str, after: str) -> bool:
    """A label may gain an example or a rule. But `Address 2` is not `Address`, as `Address 1` is."""
    if numbers_in(before) and numbers_in(after):
        return numbers_in(before) != numbers_in(after)
    return any(re.search(r"(?<!\S)(?!1$)\d+$", label.strip()) for label in (before, after))


def _without_what_both_name(before: str, after: str) -> tuple[str, str]:
    """`kg` and `kilograms` are no difference."""
    for member in (member for line in _ALTERNATIVES for member in _members(line)):
        if member.search(before) and member.search(after):
            before, after = member.sub(" same ", before), member.sub(" same ", after)
    return before, after


def _field_wording(label: str) -> str:
    text = canonical(re.sub(f"{_LENGTH_LIMIT}|{_REMARK}", " ", label))
    for word, others in _FIELD_SYNONYMS.items():
        text = re.sub(rf"\b(?:{others})(?!\w)", word, text)
    return text


def changes_when_or_how(old: str, new: str) -> bool:
    return bool((vocabulary(old) ^ vocabulary(new)) & _WHEN_OR_HOW)


def adds_a_condition(old: str, new: str, context: frozenset[str]) -> bool:
    """A button may come to name its object, as `Send message` does. `Send after review` and `Force send` say more."""
    for first, second in ((old, new), (new, old)):
        added = vocabulary(canonical(second)) - vocabulary(canonical(first)) - FILLER
        if added & _OTHER_DEEDS & set(words(second)[:1]) and added != vocabulary(canonical(second)) - FILLER:
            return True
        gives_up_now = bool(re.search(_AT_ONCE, plain(first))) and not re.search(_AT_ONCE, plain(second))
        if (added & _PREPOSITIONS and added - _PREPOSITIONS - context) or (gives_up_now and _says_how(added)):
            return True
    return False


def _says_how(added: frozenset[str]) -> bool:
    return any(word in ("later", "soon") or (word.endswith("ly") and not word.endswith("ply")) for word in added)


def verbs_agree(old: str, new: str) -> bool | None:
    """Whether two buttons begin with verbs of one family. None if that is not known."""
    verbs = ["".join(re.findall(r"[^\W\d]+", canonical(label))[:1]) for label in (old, new)]
    was, now = ({line for line in _VERBS if verb in line.split()} for verb in verbs)
    return bool(was & now) if was and now else None
