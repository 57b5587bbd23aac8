"""The SystemInfo domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command

class GPUDevice(TypedDict):
    vendorId: float
    deviceId: float
    subSysId: NotRequired[float]
    revision: NotRequired[float]
    vendorString: str
    deviceString: str
    driverVendor: str
    driverVersion: str

class Size(TypedDict):
    width: int
    height: int

class VideoDecodeAcceleratorCapability(TypedDict):
    profile: str
    maxResolution: Size
    minResolution: Size

class VideoEncodeAcceleratorCapability(TypedDict):
    profile: str
    maxResolution: Size
    maxFramerateNumerator: int
    maxFramerateDenominator: int

SubsamplingFormat: TypeAlias = Literal["yuv420", "yuv422", "yuv444"] | str
ImageType: TypeAlias = Literal["jpeg", "webp", "unknown"] | str

class GPUInfo(TypedDict):
    devices: list[GPUDevice]
    auxAttributes: NotRequired[dict[str, Any]]
    featureStatus: NotRequired[dict[str, Any]]
    driverBugWorkarounds: list[str]
    videoDecoding: list[VideoDecodeAcceleratorCapability]
    videoEncoding: list[VideoEncodeAcceleratorCapability]

class ProcessInfo(TypedDict):
    type: str
    id: int
    cpuTime: float

class GetInfoResult(TypedDict):
    gpu: GPUInfo
    modelName: str
    modelVersion: str
    commandLine: str

class GetFeatureStateResult(TypedDict):
    featureEnabled: bool

class GetProcessInfoResult(TypedDict):
    processInfo: list[ProcessInfo]

def get_info() -> Command[GetInfoResult]: ...
def get_feature_state(*, feature_state: str) -> Command[GetFeatureStateResult]: ...
def get_process_info() -> Command[GetProcessInfoResult]: ...
