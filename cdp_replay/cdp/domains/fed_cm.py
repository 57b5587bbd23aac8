"""The FedCm domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "FedCm",
    commands={
        "enable": "enable disableRejectionDelay?",
        "disable": "disable",
        "select_account": "selectAccount dialogId accountIndex",
        "click_dialog_button": "clickDialogButton dialogId dialogButton",
        "open_url": "openUrl dialogId accountIndex accountUrlType",
        "dismiss_dialog": "dismissDialog dialogId triggerCooldown?",
        "reset_cooldown": "resetCooldown",
    },
    events={
        "DIALOG_SHOWN": "dialogShown",
        "DIALOG_CLOSED": "dialogClosed",
    },
    types={
        "LoginState": str,
        "DialogType": str,
        "DialogButton": str,
        "AccountUrlType": str,
        "Account": (
            "accountId email name givenName pictureUrl idpConfigUrl idpLoginUrl "
            "loginState termsOfServiceUrl? privacyPolicyUrl?"
        ),
        "DialogShownEvent": "dialogId dialogType accounts title subtitle?",
        "DialogClosedEvent": "dialogId",
    },
)
