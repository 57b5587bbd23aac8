"""Which typed text is a secret."""

from __future__ import annotations

import re

from cdp_replay.compiler.events import Asked, Secrecy, Text
from cdp_replay.recipe.model import Target

_WORDS: dict[Secrecy, re.Pattern[str]] = {
    "password": re.compile(
        r"pass ?(word|wd|phrase|code)|\bpwd?\b|passwort|kennwort|mot de passe|contraseña|\bsenha\b|wachtwoord|hasło"
        r"|lösenord|şifre|пароль|密码|密碼|パスワード|비밀번호|كلمة المرور"
    ),
    "code": re.compile(
        r"one ?time (code|pin)|\b(t?otp|2fa|mfa)\b|two factor|(verification|authenticat\w+|sms|recovery|backup|login"
        r"|sign in|\d digit) code|(bestätigungs|verifizierungs|einmal)code|code de vérification"
        r"|código de verifica|код подтверждения|验证码|驗證碼|認証コード|確認コード|인증 ?번호"
    ),
    "card": re.compile(
        r"card ?(number|num|no)\b|\bcc ?(num|number)\b|\b(cvv|cvc|csc)2?\b|security code|kartennummer|numéro de carte"
        r"|número de (la )?tarjeta|número do cartão|номер карты|卡号|カード番号"
    ),
    "other": re.compile(
        r"\bpin\b(?! code| to)|\b(api|secret|private|access) ?key\b|\b(client|api|shared|webhook) secret\b|^secret$"
        r"|\b(access|auth|api|bearer) token\b|^token$|social security|\bssn\b|(seed|recovery) phrase"
    ),
}
_ABOUT_A_SECRET = re.compile(r"\b(hint|reminder|label|description|policy|length|expir\w+|user ?name|e ?mail|name)\b")
_BY_EMAIL = re.compile(r"\b(by|via|from|in|sent to)( your| the)? e ?mail\b|\be ?mail(?= (pass ?\w+|pin|otp|\w+ code)$)")
_CARD = re.compile(r"[2-6]\d{12,18}")


def secrecy_of(text: Text) -> Secrecy:
    """By what the field declares, by what it is called, or by being a card number."""
    if text.secrecy:
        return text.secrecy
    if any(is_card_number(value) for value in (text.typed, text.after)):
        return "card"
    target = text.target
    if target is None or text.control == "native" or target.type in ("email", "search", "url"):
        return ""
    legends = [place for place in target.within[:1] if place.startswith("group: ")]
    group = legends if text.formatted or not target.name else []
    near = target.near if not target.name else ""
    return secrecy_by_name(target.name, target.hint, target.field_name, near, *group)


def secrecy_by_name(*labels: str) -> Secrecy:
    # A remark does not change what a field is for: "Verification code (expires in 5 minutes)".
    for label in map(_words, (*labels, *(label.partition("(")[0] for label in labels))):
        for secrecy, words in _WORDS.items():
            if len(label) < 80 and words.search(label) and not _ABOUT_A_SECRET.search(_BY_EMAIL.sub("", label)):
                return secrecy
    return ""


def is_secret_answer(asked: Asked) -> bool:
    """A prompt's message is its field's label."""
    return bool(secrecy_of(Text(id=asked.id, typed=asked.answer, target=Target(name=asked.message[:79]))))


def _words(label: str) -> str:
    return re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)).strip().lower()


def is_card_number(value: str) -> bool:
    digits = re.sub(r"[ -]", "", value[:40])
    if not _CARD.fullmatch(digits) or len(digits) in (17, 18) or (len(digits) == 13 and digits[0] != "4"):
        return False
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0
