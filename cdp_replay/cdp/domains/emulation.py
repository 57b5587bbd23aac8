"""The Emulation domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Emulation",
    commands={
        "can_emulate": "canEmulate",
        "clear_device_metrics_override": "clearDeviceMetricsOverride",
        "clear_geolocation_override": "clearGeolocationOverride",
        "reset_page_scale_factor": "resetPageScaleFactor",
        "set_focus_emulation_enabled": "setFocusEmulationEnabled enabled",
        "set_auto_dark_mode_override": "setAutoDarkModeOverride enabled?",
        "set_cpu_throttling_rate": "setCPUThrottlingRate rate",
        "set_default_background_color_override": "setDefaultBackgroundColorOverride color?",
        "set_safe_area_insets_override": "setSafeAreaInsetsOverride insets",
        "set_virtual_keyboard_geometry_override": "setVirtualKeyboardGeometryOverride keyboardRect?",
        "set_device_metrics_override": (
            "setDeviceMetricsOverride width height deviceScaleFactor mobile scale? "
            "screenWidth? screenHeight? positionX? positionY? dontSetVisibleSize? "
            "screenOrientation? viewport? displayFeature? devicePosture? "
            "scrollbarType? screenOrientationLockEmulation? viewportMeta? "
            "textLayoutMode?"
        ),
        "set_device_posture_override": "setDevicePostureOverride posture",
        "clear_device_posture_override": "clearDevicePostureOverride",
        "set_display_features_override": "setDisplayFeaturesOverride features",
        "clear_display_features_override": "clearDisplayFeaturesOverride",
        "set_scrollbars_hidden": "setScrollbarsHidden hidden",
        "set_document_cookie_disabled": "setDocumentCookieDisabled disabled",
        "set_emit_touch_events_for_mouse": "setEmitTouchEventsForMouse enabled configuration?",
        "set_emulated_media": "setEmulatedMedia media? features?",
        "set_emulated_vision_deficiency": "setEmulatedVisionDeficiency type",
        "set_emulated_os_text_scale": "setEmulatedOSTextScale scale?",
        "set_geolocation_override": (
            "setGeolocationOverride latitude? longitude? accuracy? altitude? altitudeAccuracy? heading? speed?"
        ),
        "get_overridden_sensor_information": "getOverriddenSensorInformation type",
        "set_sensor_override_enabled": "setSensorOverrideEnabled enabled type metadata?",
        "set_sensor_override_readings": "setSensorOverrideReadings type reading",
        "set_pressure_source_override_enabled": "setPressureSourceOverrideEnabled enabled source metadata?",
        "set_pressure_state_override": "setPressureStateOverride source state",
        "set_idle_override": "setIdleOverride isUserActive isScreenUnlocked",
        "clear_idle_override": "clearIdleOverride",
        "set_navigator_overrides": "setNavigatorOverrides platform",
        "set_page_scale_factor": "setPageScaleFactor pageScaleFactor",
        "set_script_execution_disabled": "setScriptExecutionDisabled value",
        "set_touch_emulation_enabled": "setTouchEmulationEnabled enabled maxTouchPoints?",
        "set_virtual_time_policy": (
            "setVirtualTimePolicy policy budget? maxVirtualTimeTaskStarvationCount? initialVirtualTime?"
        ),
        "set_locale_override": "setLocaleOverride locale?",
        "set_timezone_override": "setTimezoneOverride timezoneId",
        "set_visible_size": "setVisibleSize width height",
        "set_disabled_image_types": "setDisabledImageTypes imageTypes",
        "set_data_saver_override": "setDataSaverOverride dataSaverEnabled?",
        "set_hardware_concurrency_override": "setHardwareConcurrencyOverride hardwareConcurrency",
        "set_cpu_performance_override": "setCPUPerformanceOverride performanceTier?",
        "set_user_agent_override": ("setUserAgentOverride userAgent acceptLanguage? platform? userAgentMetadata?"),
        "set_automation_override": "setAutomationOverride enabled",
        "set_small_viewport_height_difference_override": "setSmallViewportHeightDifferenceOverride difference",
        "get_screen_infos": "getScreenInfos",
        "add_screen": (
            "addScreen left top width height workAreaInsets? devicePixelRatio? rotation? colorDepth? label? isInternal?"
        ),
        "update_screen": (
            "updateScreen screenId left? top? width? height? workAreaInsets? "
            "devicePixelRatio? rotation? colorDepth? label? isInternal?"
        ),
        "remove_screen": "removeScreen screenId",
        "set_primary_screen": "setPrimaryScreen screenId",
    },
    events={
        "VIRTUAL_TIME_BUDGET_EXPIRED": "virtualTimeBudgetExpired",
        "SCREEN_ORIENTATION_LOCK_CHANGED": "screenOrientationLockChanged",
    },
    types={
        "SafeAreaInsets": "top? topMax? left? leftMax? bottom? bottomMax? right? rightMax?",
        "ScreenOrientation": "type angle",
        "DisplayFeature": "orientation offset maskLength",
        "DevicePosture": "type",
        "MediaFeature": "name value",
        "VirtualTimePolicy": str,
        "UserAgentBrandVersion": "brand version",
        "UserAgentMetadata": (
            "brands? fullVersionList? fullVersion? platform platformVersion "
            "architecture model mobile bitness? wow64? formFactors?"
        ),
        "SensorType": str,
        "SensorMetadata": "available? minimumFrequency? maximumFrequency?",
        "SensorReadingSingle": "value",
        "SensorReadingXYZ": "x y z",
        "SensorReadingQuaternion": "x y z w",
        "SensorReading": "single? xyz? quaternion?",
        "PressureSource": str,
        "PressureState": str,
        "PressureMetadata": "available?",
        "WorkAreaInsets": "top? left? bottom? right?",
        "ScreenId": str,
        "ScreenInfo": (
            "left top width height availLeft availTop availWidth availHeight "
            "devicePixelRatio orientation colorDepth isExtended isInternal "
            "isPrimary label id"
        ),
        "DisabledImageType": str,
        "CanEmulateResult": "result",
        "GetOverriddenSensorInformationResult": "requestedSamplingFrequency",
        "SetVirtualTimePolicyResult": "virtualTimeTicksBase",
        "GetScreenInfosResult": "screenInfos",
        "AddScreenResult": "screenInfo",
        "UpdateScreenResult": "screenInfo",
        "ScreenOrientationLockChangedEvent": "locked orientation?",
    },
)
