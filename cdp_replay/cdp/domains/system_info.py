"""The SystemInfo domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "SystemInfo",
    commands={
        "get_info": "getInfo",
        "get_feature_state": "getFeatureState featureState",
        "get_process_info": "getProcessInfo",
    },
    events={},
    types={
        "GPUDevice": ("vendorId deviceId subSysId? revision? vendorString deviceString driverVendor driverVersion"),
        "Size": "width height",
        "VideoDecodeAcceleratorCapability": "profile maxResolution minResolution",
        "VideoEncodeAcceleratorCapability": "profile maxResolution maxFramerateNumerator maxFramerateDenominator",
        "SubsamplingFormat": str,
        "ImageType": str,
        "GPUInfo": ("devices auxAttributes? featureStatus? driverBugWorkarounds videoDecoding videoEncoding"),
        "ProcessInfo": "type id cpuTime",
        "GetInfoResult": "gpu modelName modelVersion commandLine",
        "GetFeatureStateResult": "featureEnabled",
        "GetProcessInfoResult": "processInfo",
    },
)
