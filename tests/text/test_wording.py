import pytest

from cdp_replay.text.wording import asks_to_confirm, is_destructive, is_sign_in

DESTRUCTIVE = """\
Pay now|Pay $35.00|Place your order|Order|Buy|Confirm and pay|Submit payment|Send $50|Delete selected users
Remove|Cancel booking|Close my account|Issue refund|Confirm cancellation|Book now|Transfer|Donate|DELETE|🗑
Zahlungspflichtig bestellen|Löschen|Jetzt kündigen|Überweisung ausführen|Valider ma commande|Supprimer
Résilier|Realizar pedido|Eliminar|Finalizar compra|Excluir|Conferma l'ordine|Verwijderen|Köp|Usuń|Zapłać
Satın al|İptal et|Оплатить|Удалить|Hapus|Thanh toán|Xóa|立即支付|提交订单|删除
注文を確定する|削除する|결제하기|삭제|ادفع الآن|إلغاء
भुगतान करें"""
PLAIN = """\
Save|Submit|Publish|Send|Post|Add entry|Approve|Rename|Vote|Create|Request pickup|Order by date|Save order
Proceed to checkout|Continue to payment|Add payment method|Add to cart – $5.00|Remove filter|Don't delete
Payroll|Display|Save purchase order|Bookmark|Add book|Order history|Undelete|Speichern|Enregistrer|Guardar|保存
发布|選擇付款方式|저장|Сохранить"""


@pytest.mark.parametrize("name", DESTRUCTIVE.replace("\n", "|").split("|"))
def test_paying_ordering_cancelling_and_deleting_are_destructive(name):
    assert is_destructive(name)


@pytest.mark.parametrize("name", PLAIN.replace("\n", "|").split("|"))
def test_other_commits_are_plain(name):
    assert not is_destructive(name)


def test_the_request_the_dialog_and_the_form_can_say_what_the_name_does_not():
    assert is_destructive("OK", method="DELETE")
    assert is_destructive("Go", card_fields=True)
    assert is_destructive("×", confirm_message="Delete this invoice?")
    assert is_destructive("Go", confirm_message="This cannot be undone. Continue?")
    assert not is_destructive("Publish", method="POST", confirm_message="Publish now? Press Cancel to keep editing.")


def test_sign_in_and_confirmation_wording():
    assert all(
        map(is_sign_in, ["Log in", "Sign-in", "/accounts/login/", "Anmelden", "Войти", "登录", "Iniciar sesión"])
    )
    assert not any(map(is_sign_in, ["Sign up", "Catalog index", "Sign"]))
    assert all(map(asks_to_confirm, ["Are you sure?", "Yes, I’m sure", "Êtes-vous sûr ?", "确定删除吗"]))
    assert not any(map(asks_to_confirm, ["Order confirmed", "Saved", "Eyes"]))
