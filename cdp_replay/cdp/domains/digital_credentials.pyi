"""The DigitalCredentials domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias

from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command

VirtualWalletAction: TypeAlias = Literal["respond", "decline", "wait", "clear"] | str

def set_virtual_wallet_behavior(
    *,
    action: VirtualWalletAction,
    protocol: str | None = None,
    response: dict[str, Any] | None = None,
    frame_id: _page.FrameId | None = None,
) -> Command[dict[str, Any]]: ...
