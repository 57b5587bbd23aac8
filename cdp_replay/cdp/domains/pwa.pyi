"""The PWA domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias, TypedDict

from cdp_replay.cdp.domains import target as _target
from cdp_replay.cdp.messages import Command

class FileHandlerAccept(TypedDict):
    mediaType: str
    fileExtensions: list[str]

class FileHandler(TypedDict):
    action: str
    accepts: list[FileHandlerAccept]
    displayName: str

DisplayMode: TypeAlias = Literal["standalone", "browser"] | str

class GetOsAppStateResult(TypedDict):
    badgeCount: int
    fileHandlers: list[FileHandler]

class LaunchResult(TypedDict):
    targetId: _target.TargetID

class LaunchFilesInAppResult(TypedDict):
    targetIds: list[_target.TargetID]

def get_os_app_state(*, manifest_id: str) -> Command[GetOsAppStateResult]: ...
def install(*, manifest_id: str, install_url_or_bundle_url: str | None = None) -> Command[dict[str, Any]]: ...
def uninstall(*, manifest_id: str) -> Command[dict[str, Any]]: ...
def launch(*, manifest_id: str, url: str | None = None) -> Command[LaunchResult]: ...
def launch_files_in_app(*, manifest_id: str, files: list[str]) -> Command[LaunchFilesInAppResult]: ...
def open_current_page_in_app(*, manifest_id: str) -> Command[dict[str, Any]]: ...
def change_app_user_settings(
    *, manifest_id: str, link_capturing: bool | None = None, display_mode: DisplayMode | None = None
) -> Command[dict[str, Any]]: ...
