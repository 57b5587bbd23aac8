"""The WebAudio domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

GraphObjectId: TypeAlias = str
ContextType: TypeAlias = Literal["realtime", "offline"] | str
ContextState: TypeAlias = Literal["suspended", "running", "closed", "interrupted"] | str
NodeType: TypeAlias = str
ChannelCountMode: TypeAlias = Literal["clamped-max", "explicit", "max"] | str
ChannelInterpretation: TypeAlias = Literal["discrete", "speakers"] | str
ParamType: TypeAlias = str
AutomationRate: TypeAlias = Literal["a-rate", "k-rate"] | str

class ContextRealtimeData(TypedDict):
    currentTime: float
    renderCapacity: float
    callbackIntervalMean: float
    callbackIntervalVariance: float

class BaseAudioContext(TypedDict):
    contextId: GraphObjectId
    contextType: ContextType
    contextState: ContextState
    realtimeData: NotRequired[ContextRealtimeData]
    callbackBufferSize: float
    maxOutputChannelCount: float
    sampleRate: float
    renderQuantumSize: float

class AudioListener(TypedDict):
    listenerId: GraphObjectId
    contextId: GraphObjectId

class AudioNode(TypedDict):
    nodeId: GraphObjectId
    contextId: GraphObjectId
    nodeType: NodeType
    numberOfInputs: float
    numberOfOutputs: float
    channelCount: float
    channelCountMode: ChannelCountMode
    channelInterpretation: ChannelInterpretation

class AudioParam(TypedDict):
    paramId: GraphObjectId
    nodeId: GraphObjectId
    contextId: GraphObjectId
    paramType: ParamType
    rate: AutomationRate
    defaultValue: float
    minValue: float
    maxValue: float

class GetRealtimeDataResult(TypedDict):
    realtimeData: ContextRealtimeData

class ContextCreatedEvent(TypedDict):
    context: BaseAudioContext

class ContextWillBeDestroyedEvent(TypedDict):
    contextId: GraphObjectId

class ContextChangedEvent(TypedDict):
    context: BaseAudioContext

class AudioListenerCreatedEvent(TypedDict):
    listener: AudioListener

class AudioListenerWillBeDestroyedEvent(TypedDict):
    contextId: GraphObjectId
    listenerId: GraphObjectId

class AudioNodeCreatedEvent(TypedDict):
    node: AudioNode

class AudioNodeWillBeDestroyedEvent(TypedDict):
    contextId: GraphObjectId
    nodeId: GraphObjectId

class AudioParamCreatedEvent(TypedDict):
    param: AudioParam

class AudioParamWillBeDestroyedEvent(TypedDict):
    contextId: GraphObjectId
    nodeId: GraphObjectId
    paramId: GraphObjectId

class NodesConnectedEvent(TypedDict):
    contextId: GraphObjectId
    sourceId: GraphObjectId
    destinationId: GraphObjectId
    sourceOutputIndex: NotRequired[float]
    destinationInputIndex: NotRequired[float]

class NodesDisconnectedEvent(TypedDict):
    contextId: GraphObjectId
    sourceId: GraphObjectId
    destinationId: GraphObjectId
    sourceOutputIndex: NotRequired[float]
    destinationInputIndex: NotRequired[float]

class NodeParamConnectedEvent(TypedDict):
    contextId: GraphObjectId
    sourceId: GraphObjectId
    destinationId: GraphObjectId
    sourceOutputIndex: NotRequired[float]

class NodeParamDisconnectedEvent(TypedDict):
    contextId: GraphObjectId
    sourceId: GraphObjectId
    destinationId: GraphObjectId
    sourceOutputIndex: NotRequired[float]

CONTEXT_CREATED: ProtocolEvent[ContextCreatedEvent]
CONTEXT_WILL_BE_DESTROYED: ProtocolEvent[ContextWillBeDestroyedEvent]
CONTEXT_CHANGED: ProtocolEvent[ContextChangedEvent]
AUDIO_LISTENER_CREATED: ProtocolEvent[AudioListenerCreatedEvent]
AUDIO_LISTENER_WILL_BE_DESTROYED: ProtocolEvent[AudioListenerWillBeDestroyedEvent]
AUDIO_NODE_CREATED: ProtocolEvent[AudioNodeCreatedEvent]
AUDIO_NODE_WILL_BE_DESTROYED: ProtocolEvent[AudioNodeWillBeDestroyedEvent]
AUDIO_PARAM_CREATED: ProtocolEvent[AudioParamCreatedEvent]
AUDIO_PARAM_WILL_BE_DESTROYED: ProtocolEvent[AudioParamWillBeDestroyedEvent]
NODES_CONNECTED: ProtocolEvent[NodesConnectedEvent]
NODES_DISCONNECTED: ProtocolEvent[NodesDisconnectedEvent]
NODE_PARAM_CONNECTED: ProtocolEvent[NodeParamConnectedEvent]
NODE_PARAM_DISCONNECTED: ProtocolEvent[NodeParamDisconnectedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def get_realtime_data(*, context_id: GraphObjectId) -> Command[GetRealtimeDataResult]: ...
