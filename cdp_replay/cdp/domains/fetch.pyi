"""The Fetch domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import io as _io
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

RequestId: TypeAlias = str
RequestStage: TypeAlias = Literal["Request", "Response"] | str

class RequestPattern(TypedDict):
    urlPattern: NotRequired[str]
    resourceType: NotRequired[_network.ResourceType]
    requestStage: NotRequired[RequestStage]

class HeaderEntry(TypedDict):
    name: str
    value: str

class AuthChallenge(TypedDict):
    source: NotRequired[Literal["Server", "Proxy"] | str]
    origin: str
    scheme: str
    realm: str

class AuthChallengeResponse(TypedDict):
    response: Literal["Default", "CancelAuth", "ProvideCredentials"] | str
    username: NotRequired[str]
    password: NotRequired[str]

class GetResponseBodyResult(TypedDict):
    body: str
    base64Encoded: bool

class TakeResponseBodyAsStreamResult(TypedDict):
    stream: _io.StreamHandle

class RequestPausedEvent(TypedDict):
    requestId: RequestId
    request: _network.Request
    frameId: _page.FrameId
    resourceType: _network.ResourceType
    responseErrorReason: NotRequired[_network.ErrorReason]
    responseStatusCode: NotRequired[int]
    responseStatusText: NotRequired[str]
    responseHeaders: NotRequired[list[HeaderEntry]]
    networkId: NotRequired[_network.RequestId]
    redirectedRequestId: NotRequired[RequestId]

class AuthRequiredEvent(TypedDict):
    requestId: RequestId
    request: _network.Request
    frameId: _page.FrameId
    resourceType: _network.ResourceType
    authChallenge: AuthChallenge

REQUEST_PAUSED: ProtocolEvent[RequestPausedEvent]
AUTH_REQUIRED: ProtocolEvent[AuthRequiredEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable(
    *, patterns: list[RequestPattern] | None = None, handle_auth_requests: bool | None = None
) -> Command[dict[str, Any]]: ...
def fail_request(*, request_id: RequestId, error_reason: _network.ErrorReason) -> Command[dict[str, Any]]: ...
def fulfill_request(
    *,
    request_id: RequestId,
    response_code: int,
    response_headers: list[HeaderEntry] | None = None,
    binary_response_headers: str | None = None,
    body: str | None = None,
    response_phrase: str | None = None,
) -> Command[dict[str, Any]]: ...
def continue_request(
    *,
    request_id: RequestId,
    url: str | None = None,
    method: str | None = None,
    post_data: str | None = None,
    headers: list[HeaderEntry] | None = None,
    intercept_response: bool | None = None,
) -> Command[dict[str, Any]]: ...
def continue_with_auth(
    *, request_id: RequestId, auth_challenge_response: AuthChallengeResponse
) -> Command[dict[str, Any]]: ...
def continue_response(
    *,
    request_id: RequestId,
    response_code: int | None = None,
    response_phrase: str | None = None,
    response_headers: list[HeaderEntry] | None = None,
    binary_response_headers: str | None = None,
) -> Command[dict[str, Any]]: ...
def get_response_body(*, request_id: RequestId) -> Command[GetResponseBodyResult]: ...
def take_response_body_as_stream(*, request_id: RequestId) -> Command[TakeResponseBodyAsStreamResult]: ...
