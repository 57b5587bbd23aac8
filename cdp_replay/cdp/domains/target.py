"""The Target domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Target",
    commands={
        "activate_target": "activateTarget targetId",
        "attach_to_target": "attachToTarget targetId flatten?",
        "attach_to_browser_target": "attachToBrowserTarget",
        "close_target": "closeTarget targetId",
        "expose_dev_tools_protocol": "exposeDevToolsProtocol targetId bindingName? inheritPermissions?",
        "create_browser_context": (
            "createBrowserContext disposeOnDetach? proxyServer? proxyBypassList? originsWithUniversalNetworkAccess?"
        ),
        "get_browser_contexts": "getBrowserContexts",
        "create_target": (
            "createTarget url left? top? width? height? windowState? "
            "browserContextId? enableBeginFrameControl? newWindow? background? "
            "forTab? hidden? focus?"
        ),
        "detach_from_target": "detachFromTarget sessionId? targetId?",
        "dispose_browser_context": "disposeBrowserContext browserContextId",
        "get_target_info": "getTargetInfo targetId?",
        "get_targets": "getTargets filter?",
        "send_message_to_target": "sendMessageToTarget message sessionId? targetId?",
        "set_auto_attach": "setAutoAttach autoAttach waitForDebuggerOnStart flatten? filter?",
        "auto_attach_related": "autoAttachRelated targetId waitForDebuggerOnStart filter?",
        "set_discover_targets": "setDiscoverTargets discover filter?",
        "set_remote_locations": "setRemoteLocations locations",
        "get_dev_tools_target": "getDevToolsTarget targetId",
        "open_dev_tools": "openDevTools targetId panelId?",
    },
    events={
        "ATTACHED_TO_TARGET": "attachedToTarget",
        "DETACHED_FROM_TARGET": "detachedFromTarget",
        "RECEIVED_MESSAGE_FROM_TARGET": "receivedMessageFromTarget",
        "TARGET_CREATED": "targetCreated",
        "TARGET_DESTROYED": "targetDestroyed",
        "TARGET_CRASHED": "targetCrashed",
        "TARGET_INFO_CHANGED": "targetInfoChanged",
    },
    types={
        "TargetID": str,
        "SessionID": str,
        "TargetInfo": (
            "targetId type title url attached parentId? openerId? canAccessOpener "
            "openerFrameId? parentFrameId? browserContextId? subtype? embedderData?"
        ),
        "FilterEntry": "exclude? type?",
        "TargetFilter": list,
        "RemoteLocation": "host port",
        "WindowState": str,
        "AttachToTargetResult": "sessionId",
        "AttachToBrowserTargetResult": "sessionId",
        "CloseTargetResult": "success",
        "CreateBrowserContextResult": "browserContextId",
        "GetBrowserContextsResult": "browserContextIds defaultBrowserContextId?",
        "CreateTargetResult": "targetId",
        "GetTargetInfoResult": "targetInfo",
        "GetTargetsResult": "targetInfos",
        "GetDevToolsTargetResult": "targetId?",
        "OpenDevToolsResult": "targetId",
        "AttachedToTargetEvent": "sessionId targetInfo waitingForDebugger",
        "DetachedFromTargetEvent": "sessionId targetId?",
        "ReceivedMessageFromTargetEvent": "sessionId message targetId?",
        "TargetCreatedEvent": "targetInfo",
        "TargetDestroyedEvent": "targetId",
        "TargetCrashedEvent": "targetId status errorCode",
        "TargetInfoChangedEvent": "targetInfo",
    },
)
