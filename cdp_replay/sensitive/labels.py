"""What a field's label, or the words before a value, say about it."""

from __future__ import annotations

import functools
import re
from typing import Literal

Secrecy = Literal["", "password", "code", "card", "other"]

_WORDS: dict[Secrecy, str] = {
    "password": (
        r"pass ?(word|wd|phrase|code)|\bpwd?\b|passwort|kennwort|mot de passe|contraseña|contrasenya|\bsenha\b"
        r"|palavra passe|wachtwoord|has[łl][oa]\b|lösenord|adgangskode|passord|salasana|\bheslo\b|jelszó|lozinka"
        r"|\bgeslo\b|şifre|\bparol[aă]$|kata sandi|mật khẩu|парол|κωδικός πρόσβασης|סיסמ|密码|密碼|パスワード|비밀번호"
        r"|كلمة (المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน"
    ),
    "code": (
        r"one ?time (code|pin)|\b(t?otp|2fa|mfa)\b|two factor|(verification|authenticat\w+|sms|recovery|backup|login"
        r"|sign in|\d digit) code|(bestätigungs|verifizierungs|einmal|wiederherstellungs|verificatie)code"
        r"|code de (vérification|récupération)|code à usage unique|código de (verifica|recupera)|codice di verifica"
        r"|kod weryfikacyjny|engångskod|doğrulama kodu|код подтверждения|验证码|驗證碼|認証コード|確認コード|인증 ?번호"
        r"|رمز التحقق"
    ),
    "card": (
        r"card ?(number|num|no)\b|\bcc ?(num|number)\b|\b(cvv|cvc|csc)2?\b|security code|kartennummer|numéro de carte"
        r"|número de (la )?tarjeta|número do cartão|номер карты|卡号|カード番号|prüfziffer|sicherheitscode"
        r"|cryptogramme|code de sécurité|código de segur|codice di sicurezza|セキュリティコード|安全码"
    ),
    "other": (
        r"\b(pin|puk)\b(?! code| to)|\b(api|secret|private|access|licen[cs]e|signing|encryption) ?key\b"
        r"|\b(client|api|app|shared|webhook|signing) secret\b|^secret$|\b(access|auth|api|bearer|refresh) token\b"
        r"|^token$|social security|\bssn\b|(seed|recovery) phrase|(access|secret) code"
        r"|\bgeheim(e[rs]?|nis|zahl|nummer|code)?\b|(api|zugangs|zugriffs|lizenz) ?(schlüssel|token)|zugangscode"
        r"|cl(é|ef) (d )?(api|secrète|privée|accès)|code (secret|confidentiel|d accès)|jeton d accès"
        r"|(clave|chave|chiave) (de |da |di )?(la )?(api|se[cg]reta|privad?t?a|acc?ess?o)|c[oó]di(go|ce) se[cg]reto"
        r"|token de acc?ess?o|api ?(sleutel|nyckel|nøgle|nøkkel|avain|anahtarı|kulcs|klíč|ключ)|(klucz|kunci|ключ) api"
        r"|toegangscode|\bpinkod|\bп[иі]н\b|секретный (ключ|код)|暗証番号|(api ?|シークレット|アクセス)キー"
        r"|アクセストークン|秘密鍵|密钥|密鑰|金鑰|api ?키|비밀 ?키|الرقم السري|الرمز السري|קוד סודי"
    ),
}
_KEYS = (
    r"\b(keys?|tokens?|secrets?|credentials?|cl[ée]s?|claves?|chaves?|chiave|jeton|klucz|kunci|pincode)\b|schlüssel"
    r"|sleutel|nyckel|anahtar|zugangsdaten|ключ|токен|キー|トークン|令牌|토큰|مفتاح"
)
_IDS = (
    r"\b(ids?|uuid|guid|identifi\w+|ref|r[ée]f[ée]ren\w+|number|no|nr|n[uú]m[ée]ro|sku|serial|iban|commit|hash|sha\d*"
    r"|md5|checksum|digest|revision|version|tracking|order|invoice|booking|transaction|coupon|voucher|promo\w*"
    r"|post ?code|postal|zip|sort code|plz|postleitzahl|plate|date|year|phone|search|public|publishable|idempotency)\b"
    r"|nummer\b|kennung|kennzeichen|номер|番号|编号|번호"
)
_ABOUT_A_SECRET = r"\b(hint|reminder|label|description|policy|length|expir\w+|user ?name|e ?mail|name)\b"
_BY_EMAIL = r"\b(by|via|from|in|sent to)( your| the)? e ?mail\b|\be ?mail(?= (pass ?\w+|pin|otp|\w+ code)$)"
_FIELD_NAME = (
    r"(?:token|secret|passw(?:or)?d\d?|passphrase|passcode|pwd|apikey|accesskey|secretkey|privatekey|authkey|credentials?"
    r"|authorization|signature|sess(?:ion)?(?:id|key)|jwt|csrf|xsrf|cardnumber|samlresponse|codeverifier|assertion)$"
    r"|^(?:x?auth|pw|pass|pin|t?otp|cv[cv]|sid|sig|session|cookie|bearer)$"
)
_LONGEST_LABEL = 80


def secrecy_by_name(*labels: str) -> Secrecy:
    # A remark does not change what a field is for: "Verification code (expires in 5 minutes)".
    for label in map(words_of, (*labels, *(label.partition("(")[0] for label in labels))):
        for secrecy, words in _WORDS.items():
            is_named = len(label) < _LONGEST_LABEL and re.search(words, label)
            if is_named and not re.search(_ABOUT_A_SECRET, re.sub(_BY_EMAIL, "", label)):
                return secrecy
    return ""


def is_sensitive(name: str) -> bool:
    """Whether a field, header or storage key of this name holds a credential."""
    return bool(re.search(_FIELD_NAME, re.sub(r"[\W_]+", "", name).lower()))


@functools.lru_cache(maxsize=256)
def last_said(label: str, *, is_prose: bool = False) -> Literal["", "secret", "key", "id"]:
    """What the last telling word calls the value, so that "API key ID" is an id. A `key` may be no more than a name.

    Prose speaks of other things too, so there a word for an id counts only at the very end.
    """
    if not (words := words_of(label)):
        return ""
    secret = max(_last_end(_WORDS[secrecy], words) for secrecy in ("password", "code", "other"))
    key, identifier = _last_end(_KEYS, words), _last_end(_IDS, words)
    if identifier > max(secret, key) and (identifier == len(words) or not is_prose):
        return "id"
    return "secret" if secret >= max(key, 1) else "key" if key else ""


def ends_with_a_secret(label: str) -> bool:
    """Whether its very last words name one, as in "Your new password"."""
    words = words_of(label)
    return any(_last_end(_WORDS[secrecy], words) >= max(len(words) - 1, 1) for secrecy in ("password", "code", "other"))


def words_of(label: str) -> str:
    # Marks that combine with a letter are no word characters to `re`.
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    return re.sub(r"(?:[^\w\u0900-\u0e7f]|_)+", " ", spaced).strip().lower()


def _last_end(pattern: str, words: str) -> int:
    return max((found.end() for found in re.finditer(pattern, words)), default=0)
