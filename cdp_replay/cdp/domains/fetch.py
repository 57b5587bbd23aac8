"""The Fetch domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from cdp_replay.cdp.domains import network as _network

    class AuthChallenge(TypedDict):
        source: NotRequired[str]
        origin: str
        scheme: str
        realm: str

    class AuthChallengeResponse(TypedDict):
        response: str
        username: NotRequired[str]
        password: NotRequired[str]

    class AuthRequiredEvent(TypedDict):
        requestId: str
        request: _network.Request
        frameId: str
        resourceType: str
        authChallenge: AuthChallenge

    class GetResponseBodyResult(TypedDict):
        body: str
        base64Encoded: bool

    class HeaderEntry(TypedDict):
        name: str
        value: str

    class RequestPattern(TypedDict):
        urlPattern: NotRequired[str]
        resourceType: NotRequired[str]
        requestStage: NotRequired[str]

    class RequestPausedEvent(TypedDict):
        requestId: str
        request: _network.Request
        frameId: str
        resourceType: str
        responseErrorReason: NotRequired[str]
        responseStatusCode: NotRequired[int]
        responseStatusText: NotRequired[str]
        responseHeaders: NotRequired[list[HeaderEntry]]
        networkId: NotRequired[str]
        redirectedRequestId: NotRequired[str]


AUTH_REQUIRED: ProtocolEvent[AuthRequiredEvent] = ProtocolEvent("Fetch.authRequired")
REQUEST_PAUSED: ProtocolEvent[RequestPausedEvent] = ProtocolEvent("Fetch.requestPaused")


def continue_request(
    *,
    request_id: str,
    url: str | None = None,
    method: str | None = None,
    post_data: str | None = None,
    headers: list[HeaderEntry] | None = None,
    intercept_response: bool | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Fetch.continueRequest",
        {
            "requestId": request_id,
            "url": url,
            "method": method,
            "postData": post_data,
            "headers": headers,
            "interceptResponse": intercept_response,
        },
    )


def continue_response(
    *,
    request_id: str,
    response_code: int | None = None,
    response_phrase: str | None = None,
    response_headers: list[HeaderEntry] | None = None,
    binary_response_headers: str | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Fetch.continueResponse",
        {
            "requestId": request_id,
            "responseCode": response_code,
            "responsePhrase": response_phrase,
            "responseHeaders": response_headers,
            "binaryResponseHeaders": binary_response_headers,
        },
    )


def continue_with_auth(*, request_id: str, auth_challenge_response: AuthChallengeResponse) -> Command[dict[str, Any]]:
    return Command(
        "Fetch.continueWithAuth", {"requestId": request_id, "authChallengeResponse": auth_challenge_response}
    )


def disable() -> Command[dict[str, Any]]:
    return Command("Fetch.disable")


def enable(
    *, patterns: list[RequestPattern] | None = None, handle_auth_requests: bool | None = None
) -> Command[dict[str, Any]]:
    return Command("Fetch.enable", {"patterns": patterns, "handleAuthRequests": handle_auth_requests})


def fail_request(*, request_id: str, error_reason: str) -> Command[dict[str, Any]]:
    return Command("Fetch.failRequest", {"requestId": request_id, "errorReason": error_reason})


def fulfill_request(
    *,
    request_id: str,
    response_code: int,
    response_headers: list[HeaderEntry] | None = None,
    binary_response_headers: str | None = None,
    body: str | None = None,
    response_phrase: str | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Fetch.fulfillRequest",
        {
            "requestId": request_id,
            "responseCode": response_code,
            "responseHeaders": response_headers,
            "binaryResponseHeaders": binary_response_headers,
            "body": body,
            "responsePhrase": response_phrase,
        },
    )


def get_response_body(*, request_id: str) -> Command[GetResponseBodyResult]:
    return Command("Fetch.getResponseBody", {"requestId": request_id})
