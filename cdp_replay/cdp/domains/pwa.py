"""The PWA domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "PWA",
    commands={
        "get_os_app_state": "getOsAppState manifestId",
        "install": "install manifestId installUrlOrBundleUrl?",
        "uninstall": "uninstall manifestId",
        "launch": "launch manifestId url?",
        "launch_files_in_app": "launchFilesInApp manifestId files",
        "open_current_page_in_app": "openCurrentPageInApp manifestId",
        "change_app_user_settings": "changeAppUserSettings manifestId linkCapturing? displayMode?",
    },
    events={},
    types={
        "FileHandlerAccept": "mediaType fileExtensions",
        "FileHandler": "action accepts displayName",
        "DisplayMode": str,
        "GetOsAppStateResult": "badgeCount fileHandlers",
        "LaunchResult": "targetId",
        "LaunchFilesInAppResult": "targetIds",
    },
)
