"""The FedCm domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

LoginState: TypeAlias = Literal["SignIn", "SignUp"] | str
DialogType: TypeAlias = Literal["AccountChooser", "AutoReauthn", "ConfirmIdpLogin", "Error"] | str
DialogButton: TypeAlias = Literal["ConfirmIdpLoginContinue", "ErrorGotIt", "ErrorMoreDetails"] | str
AccountUrlType: TypeAlias = Literal["TermsOfService", "PrivacyPolicy"] | str

class Account(TypedDict):
    accountId: str
    email: str
    name: str
    givenName: str
    pictureUrl: str
    idpConfigUrl: str
    idpLoginUrl: str
    loginState: LoginState
    termsOfServiceUrl: NotRequired[str]
    privacyPolicyUrl: NotRequired[str]

class DialogShownEvent(TypedDict):
    dialogId: str
    dialogType: DialogType
    accounts: list[Account]
    title: str
    subtitle: NotRequired[str]

class DialogClosedEvent(TypedDict):
    dialogId: str

DIALOG_SHOWN: ProtocolEvent[DialogShownEvent]
DIALOG_CLOSED: ProtocolEvent[DialogClosedEvent]

def enable(*, disable_rejection_delay: bool | None = None) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def select_account(*, dialog_id: str, account_index: int) -> Command[dict[str, Any]]: ...
def click_dialog_button(*, dialog_id: str, dialog_button: DialogButton) -> Command[dict[str, Any]]: ...
def open_url(*, dialog_id: str, account_index: int, account_url_type: AccountUrlType) -> Command[dict[str, Any]]: ...
def dismiss_dialog(*, dialog_id: str, trigger_cooldown: bool | None = None) -> Command[dict[str, Any]]: ...
def reset_cooldown() -> Command[dict[str, Any]]: ...
