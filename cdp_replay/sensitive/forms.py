"""What a word's own characters say about it.

By form alone, about 99% of random keys of 24 letters and digits are recognised, and about 90% of those of 12 in mixed
case.
"""

from __future__ import annotations

import re

from cdp_replay.lazy_regex import lazy_regex

ISSUED_KEY = lazy_regex(
    r"(?<![A-Za-z0-9_-])(?:[sr]k_(?:live|test)_|whsec_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|shp(?:at|ss)_"
    r"|npm_|hf_|pypi-|dop_v1_|SG\.|AIza|ya29\.|GOCSPX-)(?=[\w.-]{0,200}?(?:\d[A-Za-z]|[a-z][A-Z]))[\w.-]{15,2000}[\w-]"
    r"|\bA[KS]IA[A-Z0-9]{16}\b"
    # A JWT's long header is public, and may be taken from its last `eyJ` on. No `eyJ` then leads to a long search.
    r"|eyJ(?:[\w-]{8,200}+|(?:(?!eyJ[\w-]{8})[\w-]){8,}+)\.[\w-]{8,}+\.[\w-]*"
    r"|(?<=PRIVATE KEY-----)(?:[A-Za-z0-9+/=\s]|\\[nr]){40,}(?<!\\n)(?<!\s)",
    re.ASCII,
)
"""Keys that say what they are, so that they are known in any text, code included."""
_KEY_SIGNS = (
    "k_live_", "k_test_", "whsec_", "sk-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox",
    "xapp-", "shpat_", "shpss_", "npm_", "hf_", "pypi-", "dop_v1_", "SG.", "AIza", "ya29.", "GOCSPX-", "AKIA", "ASIA",
    "eyJ", "PRIVATE KEY",
)  # fmt: skip

WORD = lazy_regex(r"[A-Za-z0-9!#$%&*@^_+~-](?:[A-Za-z0-9!#$%&*@^_+~?./-]{2,}[A-Za-z0-9!#$%&*@^_+~-])={0,2}")
"""Four or more of the characters that keys and passwords are made of."""

_CHUNK = lazy_regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_SPEAKABLE = lazy_regex(r"[A-Z]?(?:[b-df-hj-np-tv-z]{0,3}[aeiouy]{1,3}+)+[b-df-hj-np-tv-z]{0,3}")
_NAMES_SOMETHING = lazy_regex(
    r"^[/~.]|//|\.[A-Za-z]{2,4}\d?$|\.[a-z]{2,6}/|^\d{4}-\d\d-\d\d|^[A-Z]{2}\d\d[A-Z0-9]{11,30}$"
    r"|^[\w.+-]+@[A-Za-z0-9.-]+\.[a-z]{2,}$|^c[k-p][a-z0-9]{23}$|^0x[0-9a-fA-F]{40}$"
)
"""A path, an address, a file, a time, an IBAN, an e-mail address, a CUID or a wallet's address."""
_SYMBOL = lazy_regex(r"[!#$%&*@^?]")
_NUMBER_SIGN = lazy_regex(r"^[#@$]|^[A-Za-z]+#(?=\w+$)|^[A-Z]+&(?=[A-Z])")
"""As in `@ann`, `Room#12b` and `R&D`."""
_LONGEST_KEY = 2000
_CARD = lazy_regex(r"[2-6]\d{12,18}")


def issued_keys(text: str) -> list[str]:
    return [key.strip() for key in ISSUED_KEY.findall(text)] if may_hold_issued_key(text) else []


def may_hold_issued_key(text: str) -> bool:
    """Far quicker than the search itself."""
    return any(sign in text for sign in _KEY_SIGNS)


def looks_generated(word: str, shortest: int = 8) -> bool:
    """Whether it reads as keys and strong passwords do, unlike words, names, order numbers, IBANs and UUIDs."""
    if len(word) >= 32 and "." not in word:  # Base64 has slashes anywhere, and a path is told by its words below.
        word = re.sub("/+", "/", word).strip("/")
    if not 8 <= len(word) <= _LONGEST_KEY or not WORD.fullmatch(word) or _NAMES_SOMETHING.search(word):
        return False
    runs, chunks = re.findall(r"[A-Za-z0-9]+", word), _CHUNK.findall(word)
    capitals, small = len(re.findall("[A-Z]", word)), len(re.findall("[a-z]", word))
    has_digit = bool(re.search(r"\d", word))
    if capitals and small and has_digit and _SYMBOL.search(_NUMBER_SIGN.sub("", word)):
        return True
    if len(word) < shortest:
        return False
    if any(map(_is_long_code, runs)):
        return True
    if min(capitals, small) < 2 or not (has_digit or len(word) >= 12):
        return False
    spoken = sum(len(chunk) for chunk in chunks if 3 <= len(chunk) < 30 and _SPEAKABLE.fullmatch(chunk))
    size, switches = sum(map(len, runs)), len(chunks) - len(runs)
    return switches >= max(3, size / (4 if size < 20 else 5)) and spoken < (capitals + small) * 0.62


def _is_long_code(run: str) -> bool:
    """In one case only. The hexadecimal ids of databases have up to 24 digits, and references in capitals up to 31."""
    is_small = run.islower() and not re.fullmatch(r"[0-9a-f]+", run)
    return len(run) >= (20 if is_small else 32) and len(re.findall(r"\d[A-Za-z]", run)) >= 2


def is_no_word(word: str) -> bool:
    """Whether it could be a secret at all: it is no word, amount, date, file or address."""
    if len(word) > _LONGEST_KEY or not WORD.fullmatch(word):
        return False
    if _NAMES_SOMETHING.search(word) or re.fullmatch(r"\W?\d+([./]\d+)+\W?", word):
        return False
    if re.fullmatch(r"\d[\d-]+", word):
        return True
    is_mixed = re.search(
        r"\d|\w[!#$%&*@^?]\w|[a-z][A-Z].*[a-z][A-Z]|^[A-Z]{4,}(-[A-Z]{4,})+$|^[a-z]+(-[a-z]+){2}", word
    )
    return len(word) >= 6 and bool(is_mixed)


def is_card_number(value: str) -> bool:
    digits = re.sub(r"[ -]", "", value[:40])
    if not _CARD.fullmatch(digits) or len(digits) in (17, 18) or (len(digits) == 13 and digits[0] != "4"):
        return False
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0
