"""The Fetch domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Fetch",
    commands={
        "disable": "disable",
        "enable": "enable patterns? handleAuthRequests?",
        "fail_request": "failRequest requestId errorReason",
        "fulfill_request": (
            "fulfillRequest requestId responseCode responseHeaders? binaryResponseHeaders? body? responsePhrase?"
        ),
        "continue_request": ("continueRequest requestId url? method? postData? headers? interceptResponse?"),
        "continue_with_auth": "continueWithAuth requestId authChallengeResponse",
        "continue_response": (
            "continueResponse requestId responseCode? responsePhrase? responseHeaders? binaryResponseHeaders?"
        ),
        "get_response_body": "getResponseBody requestId",
        "take_response_body_as_stream": "takeResponseBodyAsStream requestId",
    },
    events={
        "REQUEST_PAUSED": "requestPaused",
        "AUTH_REQUIRED": "authRequired",
    },
    types={
        "RequestId": str,
        "RequestStage": str,
        "RequestPattern": "urlPattern? resourceType? requestStage?",
        "HeaderEntry": "name value",
        "AuthChallenge": "source? origin scheme realm",
        "AuthChallengeResponse": "response username? password?",
        "GetResponseBodyResult": "body base64Encoded",
        "TakeResponseBodyAsStreamResult": "stream",
        "RequestPausedEvent": (
            "requestId request frameId resourceType responseErrorReason? "
            "responseStatusCode? responseStatusText? responseHeaders? networkId? "
            "redirectedRequestId?"
        ),
        "AuthRequiredEvent": "requestId request frameId resourceType authChallenge",
    },
)
