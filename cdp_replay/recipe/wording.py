"""What a control's words say that it does, in the major languages."""

from __future__ import annotations

import functools
import re
import unicodedata

from attrs import frozen

from cdp_replay.recipe import money

_MAX_CHARACTERS = 400


def fold(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin or Greek letters or vowel marks on Arabic ones."""
    text = unicodedata.normalize("NFKD", text[:_MAX_CHARACTERS].casefold()).replace("ı", "i").replace("’", "'")
    text = re.sub("[\u0300-\u036f\u064b-\u0655\u200b-\u200f\u00ad]", "", text)
    return " ".join(unicodedata.normalize("NFC", text).replace("_", " ").split())


@frozen
class Words:
    """A vocabulary of folded regular expressions. `whole` match as words; `parts` match anywhere, for scripts
    that have no spaces or that join particles to words. It is compiled on first use: most runs need none."""

    whole: str
    parts: str = ""

    def found_in(self, text: str) -> bool:
        return self._pattern().search(fold(text)) is not None

    def removed_from(self, text: str) -> str:
        return self._pattern().sub(" ", fold(text))

    def _pattern(self) -> re.Pattern[str]:
        return _compiled(self.whole, self.parts)


@functools.cache
def _compiled(whole: str, parts: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{whole})(?!\w)" + (f"|{parts}" if parts else ""))


_PAYS = Words(
    r"pay|buy|purchase|donate|charge|withdraw|remit|wire|top[ -]?up|recharge|check ?out|pre-?order|re-?order now|bid"
    r"|sell|(?:^|\W )(?:order|book|rent|transfer|deposit)(?! (?:by|history|details|status|list|summary|notes?))"
    r"|(?:place|confirm|complete|submit|finali[sz]e|finish|send|make|authori[sz]e|approve|process|capture|schedule"
    r"|release|execute)(?: \w+){0,2} (?:order|payments?|payout|booking|transfer|donation|withdrawal|transaction|trade"
    r"|subscription)|(?:and|&) (?:order|book|subscribe)|send (?:money|funds)|add funds|run payroll"
    r"|(?:start|renew|upgrade)(?: \w+){0,2} (?:subscription|membership|plan)"
    r"|(?:be)?zahlen|kaufen|bestellen|buchen|uberweisen|spenden|(?:bestellung|kauf|zahlung|buchung|uberweisung) "
    r"(?:abschliessen|absenden|abschicken|bestatigen|aufgeben|ausfuhren|senden)"
    r"|pa(?:yer|yez)|achete[rz]|commande[rz]|regler|faire un don"
    r"|(?:passer|valider|confirmer|finaliser|effectuer) (?:\w+ )?(?:commande|paiement|virement|achat)"
    r"|pagar|pague|paga|pagare|comprar|compra|pedir|donar|doar|transferir|encomendar|acquista|acquistare|ordina ora"
    r"|(?:realizar|confirmar|finalizar|hacer|fazer|tramitar|enviar|efetuar|concluir) (?:\w+ )?"
    r"(?:pedido|pago|pagamento|encomenda|transferencia)"
    r"|(?:conferma|invia|effettua|completa) (?:l'|il )?(?:ordine|pagamento|acquisto|bonifico)"
    r"|betaa?l(?:en|a)?|kopen|koop|afrekenen|bestel|bestelling plaatsen|kop|køb|kjøp|bestall|bestill?|maksa|osta"
    r"|zapłac|zamow|zamawiam|kup|kupuje|zaplatit|objednat|koupit|ode|odeme yap|satin al|siparis(?:i)? \w+"
    r"|(?:о|за)платить|купить|заказать|(?:оформить|подтвердить) (?:заказ|платеж|перевод)|(?:с|о)платити|купити|замовити"
    r"|bayar|beli|pesan sekarang|buat pesanan|thanh toan|mua|đat hang|πληρωμη|αγορα",
    "支付|付款|购买|購買|下单|下單|提交订单|提交訂單|确认订单|结算|結帳|转账|轉帳|充值"
    "|提现|支払|購入|注文(?:する|を?確定)|決済|送金"
    "|振込|결제|구매|주문하기|주문 ?확정|송금|이체|ادفع|دفع|شراء|اشتر|(?:تاكيد|اتمام) الطلب"
    "|भुगतान|खरीद|ऑर्डर करें|ชำระเงิน|สั่งซื้อ"
    "|שלם|לתשלום",
)
_REFUNDS = Words(
    r"refund\w*|reimburs\w+|money back|(?:get|receive) back|\w*erstatt\w+|rembours\w+|reembols\w+|devolucion"
    r"|rimbors\w+|terugbetal\w+|aterbetal\w+|zwrot\w*|iade|возврат\w*|pengembalian|hoan tien",
    "退款|退费|返金|払い?戻|환불|استرداد|रिफंड",
)
_DELETES = Words(
    r"delete|remove|erase|destroy|purge|wipe|trash|discard|clear all|empty (?:the )?bin|drop (?:table|database)"
    r"|loschen|entfernen|supprime[rz]|effacer|retirer|eliminar?|eliminare|borrar|suprimir|quitar|excluir|apagar|remover"
    r"|cancella|rimuovi|verwijder(?:en)?|wissen|radera|ta bort|slett?|fjern|poista|usun|smazat|odstranit|sil|kaldir"
    r"|torles|sterge|удалить|удали|видалити|hapus|xoa|διαγραφη",
    "删除|刪除|移除|清空|削除|消去|삭제|제거|حذف|ازالة|हटाएं|हटाएँ|मिटाएं|ลบ|מחק|מחיקה|🗑",
)
_CANCELS = Words(
    r"cancel|terminate|revoke|void|unsubscribe|deactivate|(?:close|end)(?: \w+)? (?:account|subscription|membership)"
    r"|(?:confirm|complete|finish|submit)(?: \w+)? (?:cancell?ation|deletion|removal|termination)"
    r"|stornieren|kundigen|widerrufen|annule[rz]|resilier|cancelar|anular|dar(?:se|me)? de baja|annulla|disdici"
    r"|annuleren|annuleer|opzeggen|avboka|anuluj|zrusit|iptal|отменить|скасувати|batalkan|huy",
    "取消|退订|注销账|キャンセル|解約|退会|취소|해지|탈퇴|الغاء|रद्द|ยกเลิก|ביטול",
)
_HARMLESS = Words(
    r"(?:proceed|continue|go|back|return|next) (?:to|with) (?:\w+ )?(?:check ?out|pay|payment|purchase)"
    r"|(?:add|save|update|edit|view|show|change|review|new|create|select|choose)(?: \w+){0,2} "
    r"(?:purchase|charge|refund|bid|payment|order)|purchase (?:history|orders?)|pay (?:slips?|period|rate|grade)"
    r"|(?:payment|order|refund) (?:methods?|details|policy|history|status)|(?:remove|clear all) (?:\w+ )?filters?"
    r"|(?:don't|do not|never) \w+|restore from trash|add to (?:\w+ )?(?:cart|basket|bag).*|in den warenkorb.*"
    r"|cancel (?:edit(?:ing)?|upload|search)",
    "(?:支付|付款|支払い?|決済|결제 ?)(?:方式|方法|수단)|取消(?:关注|收藏|点赞|选择)|(?:購入|注文)履歴|去结算",
)
_IRREVERSIBLE = Words(
    r"(?:can ?not|can't) be (?:undone|reversed|recovered)|irreversibl[ey]|permanently|for ?ever|be (?:charged|billed)"
    r"|deleted|removed|cancell?ed|unwiderruflich|endgultig|definitivement|no se puede deshacer|безвозвратно",
    "无法恢复|不可恢复|不可撤销|元に戻せません|되돌릴 수 없",
)
_SIGN_IN = Words(
    r"(?:sign|log)[ -]?(?:in|on)|authenticate|anmelden|einloggen|(?:se|me) connecter|connexion|s'identifier"
    r"|(?:iniciar|inicia|inicie) (?:sesion|sessao)|acceder|ingresar|entrar"
    r"|accedi|inloggen|aanmelden|logga in|logg? inn?d?"
    r"|kirjaudu|zaloguj|prihlasit|giris yap|oturum ac|воити|вход|увіити|masuk|đang nhap|συνδεση",
    "登录|登錄|登入|登陆|ログイン|サインイン|로그인|تسجيل الدخول|साइन इन|लॉग इन|เข้าสู่ระบบ|התחבר",
)
_CONFIRMS = Words(
    r"are you sure|do you (?:really )?(?:want|wish)|really|confirm|confirmation|(?:can ?not|can't) be undone|^yes"
    r"|sind sie sicher|bist du sicher|wirklich|bestatigen|^ja|etes-vous sure?|voulez-vous|confirme[rz]|^oui"
    r"|estas? segur[oa]|confirmar?|^si|tem certeza|^sim|sei sicur[oa]|conferma"
    r"|weet (?:je|u)(?: het)? zeker|bevestig(?:en)?"
    r"|na pewno|potwierdz|emin misiniz|onayla|вы уверены|подтверди\w+|^да|yakin|konfirmasi|xac nhan",
    "确定|確定|确认|確認|よろしいですか|本当に|확인|하시겠습니까|هل انت متاكد|تاكيد|पुष्टि|ยืนยัน",
)


def is_destructive(name: str, *, method: str = "", confirm_message: str = "", card_fields: bool = False) -> bool:
    """Whether a commit pays, orders, cancels or deletes: by its control's name, its request, its dialog or its form."""
    if method.upper() == "DELETE" or card_fields or moves_money(name) or deletes(name):
        return True
    if _CANCELS.found_in(_HARMLESS.removed_from(name)):
        return True
    # "OK to go on, Cancel to stay" names the dialog's buttons, not what is at stake.
    message = re.sub(r"(?i)\b(?:press|click|choose|or|,) \W?cancel\b", "", confirm_message)
    return bool(message) and (is_destructive(message) or _IRREVERSIBLE.found_in(message))


def moves_money(name: str) -> bool:
    """Whether a control pays, orders or refunds, by its verb or by the amount in its name."""
    words = _HARMLESS.removed_from(name)
    if _PAYS.found_in(words) or _REFUNDS.found_in(words):
        return True
    return words == fold(name) and bool(money.amounts_in(name[:_MAX_CHARACTERS]))


def deletes(name: str) -> bool:
    return _DELETES.found_in(_HARMLESS.removed_from(name))


def is_refund(text: str) -> bool:
    return _REFUNDS.found_in(text)


def is_sign_in(text: str) -> bool:
    return _SIGN_IN.found_in(text)


def asks_to_confirm(text: str) -> bool:
    """Whether a heading, a message or a button is that of an "are you sure?" step."""
    return _CONFIRMS.found_in(text)
