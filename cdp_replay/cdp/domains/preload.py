"""The Preload domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Preload",
    commands={
        "enable": "enable",
        "disable": "disable",
    },
    events={
        "RULE_SET_UPDATED": "ruleSetUpdated",
        "RULE_SET_REMOVED": "ruleSetRemoved",
        "PRELOAD_ENABLED_STATE_UPDATED": "preloadEnabledStateUpdated",
        "PREFETCH_STATUS_UPDATED": "prefetchStatusUpdated",
        "PRERENDER_STATUS_UPDATED": "prerenderStatusUpdated",
        "PRELOADING_ATTEMPT_SOURCES_UPDATED": "preloadingAttemptSourcesUpdated",
    },
    types={
        "RuleSetId": str,
        "RuleSet": ("id loaderId sourceText backendNodeId? url? requestId? errorType? errorMessage? tag?"),
        "RuleSetErrorType": str,
        "SpeculationAction": str,
        "SpeculationTargetHint": str,
        "PreloadingAttemptKey": "loaderId action url formSubmission? targetHint?",
        "PreloadingAttemptSource": "key ruleSetIds nodeIds",
        "PreloadPipelineId": str,
        "PrerenderFinalStatus": str,
        "PreloadingStatus": str,
        "PrefetchStatus": str,
        "PrerenderMismatchedHeaders": "headerName initialValue? activationValue?",
        "RuleSetUpdatedEvent": "ruleSet",
        "RuleSetRemovedEvent": "id",
        "PreloadEnabledStateUpdatedEvent": (
            "disabledByPreference disabledByDataSaver disabledByBatterySaver "
            "disabledByHoldbackPrefetchSpeculationRules "
            "disabledByHoldbackPrerenderSpeculationRules"
        ),
        "PrefetchStatusUpdatedEvent": ("key pipelineId initiatingFrameId prefetchUrl status prefetchStatus requestId"),
        "PrerenderStatusUpdatedEvent": (
            "key pipelineId status effectiveAction? prerenderStatus? disallowedMojoInterface? mismatchedHeaders?"
        ),
        "PreloadingAttemptSourcesUpdatedEvent": "loaderId preloadingAttemptSources",
    },
)
