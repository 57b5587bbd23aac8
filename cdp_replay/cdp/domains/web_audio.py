"""The WebAudio domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "WebAudio",
    commands={
        "enable": "enable",
        "disable": "disable",
        "get_realtime_data": "getRealtimeData contextId",
    },
    events={
        "CONTEXT_CREATED": "contextCreated",
        "CONTEXT_WILL_BE_DESTROYED": "contextWillBeDestroyed",
        "CONTEXT_CHANGED": "contextChanged",
        "AUDIO_LISTENER_CREATED": "audioListenerCreated",
        "AUDIO_LISTENER_WILL_BE_DESTROYED": "audioListenerWillBeDestroyed",
        "AUDIO_NODE_CREATED": "audioNodeCreated",
        "AUDIO_NODE_WILL_BE_DESTROYED": "audioNodeWillBeDestroyed",
        "AUDIO_PARAM_CREATED": "audioParamCreated",
        "AUDIO_PARAM_WILL_BE_DESTROYED": "audioParamWillBeDestroyed",
        "NODES_CONNECTED": "nodesConnected",
        "NODES_DISCONNECTED": "nodesDisconnected",
        "NODE_PARAM_CONNECTED": "nodeParamConnected",
        "NODE_PARAM_DISCONNECTED": "nodeParamDisconnected",
    },
    types={
        "GraphObjectId": str,
        "ContextType": str,
        "ContextState": str,
        "NodeType": str,
        "ChannelCountMode": str,
        "ChannelInterpretation": str,
        "ParamType": str,
        "AutomationRate": str,
        "ContextRealtimeData": ("currentTime renderCapacity callbackIntervalMean callbackIntervalVariance"),
        "BaseAudioContext": (
            "contextId contextType contextState realtimeData? callbackBufferSize "
            "maxOutputChannelCount sampleRate renderQuantumSize"
        ),
        "AudioListener": "listenerId contextId",
        "AudioNode": (
            "nodeId contextId nodeType numberOfInputs numberOfOutputs channelCount "
            "channelCountMode channelInterpretation"
        ),
        "AudioParam": "paramId nodeId contextId paramType rate defaultValue minValue maxValue",
        "GetRealtimeDataResult": "realtimeData",
        "ContextCreatedEvent": "context",
        "ContextWillBeDestroyedEvent": "contextId",
        "ContextChangedEvent": "context",
        "AudioListenerCreatedEvent": "listener",
        "AudioListenerWillBeDestroyedEvent": "contextId listenerId",
        "AudioNodeCreatedEvent": "node",
        "AudioNodeWillBeDestroyedEvent": "contextId nodeId",
        "AudioParamCreatedEvent": "param",
        "AudioParamWillBeDestroyedEvent": "contextId nodeId paramId",
        "NodesConnectedEvent": ("contextId sourceId destinationId sourceOutputIndex? destinationInputIndex?"),
        "NodesDisconnectedEvent": ("contextId sourceId destinationId sourceOutputIndex? destinationInputIndex?"),
        "NodeParamConnectedEvent": "contextId sourceId destinationId sourceOutputIndex?",
        "NodeParamDisconnectedEvent": "contextId sourceId destinationId sourceOutputIndex?",
    },
)
