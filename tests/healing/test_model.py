"""The model's client, against a scripted endpoint."""

import os

import pytest

from cdp_replay.errors import UsageError
from cdp_replay.healing import EndpointFailed, Question, configured_healer, logged_healer, prompts
from cdp_replay.matching import Candidate
from cdp_replay.recipe.parts import Target
from tests.support.model import ScriptedModel, completion, failure
from tests.support.site import DROP, Response

QUESTION = Question("Choose.", "1. button", "step-1")
OFFERED = [Candidate(ref=70 + n, target=Target(role="button", name=name)) for n, name in enumerate(["Save", "Quit"])]
# Read on import, since each test starts with the developer's settings cleared.
REAL = {name: value for name, value in os.environ.items() if name.startswith("CDP_REPLAY_MODEL")}


async def ask(model, **environ):
    return await configured_healer({**model.environ, **environ})(QUESTION)


async def test_a_reply_has_its_tokens_and_cost(site):
    reply = await ask(ScriptedModel(site, "hello"))
    assert (reply.text, reply.prompt_tokens, reply.completion_tokens) == ("hello", 1000, 10)
    assert reply.cost == pytest.approx(0.0021)


async def test_a_rate_limit_is_waited_out(site):
    assert (await ask(ScriptedModel(site, failure(429, "Slow down"), "hello"))).text == "hello"


async def test_temperature_is_left_out_where_the_endpoint_refuses_it(site):
    model = ScriptedModel(site, failure(400, "Unsupported value: 'temperature'"), "hello")
    assert (await ask(model)).settings["temperature"] is None
    assert ["temperature" in request.data for request in model.requests] == [True, False]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (failure(429, "Slow down"), r"is limiting requests \(429\): Slow down"),
        (failure(401, "Wrong key k-123"), "answered 401: Wrong key …"),
        (failure(500, "Oops"), "answered 500"),
        (Response("<h1>A web page</h1>"), "did not answer with a chat completion"),
        (Response(b"{", headers={"Content-Type": "application/json"}), "did not answer with a chat completion"),
        ({"choices": []}, "did not answer with a chat completion"),
        ({"error": {"message": "Provider down"}}, "answered with an error: Provider down"),
        (failure(401, "x" * 297 + "k-123"), "x…$"),
        (DROP, "could not be reached"),
    ],
)
async def test_an_endpoint_that_fails_says_how(site, answer, said):
    with pytest.raises(EndpointFailed, match=said):
        await ask(ScriptedModel(site, answer), CDP_REPLAY_MODEL_KEY="k-123")


async def test_an_endpoint_that_hangs_times_out(site):
    with pytest.raises(EndpointFailed, match=r"did not answer within 0\.05 s"):
        await ask(ScriptedModel(site, lambda prompt: site.stopping.wait() and ""), CDP_REPLAY_MODEL_TIMEOUT="0.05")


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (completion(None, refusal="I cannot"), "the model refused: I cannot"),
        (completion("{", "length"), "the answer was cut off"),
        (completion("", "content_filter"), "the endpoint's content filter stopped it"),
    ],
)
async def test_what_is_no_whole_answer_is_marked(site, answer, fault):
    assert (await ask(ScriptedModel(site, answer))).fault == fault


async def test_a_model_without_a_system_role_gets_its_instructions_all_the_same(site):
    model = ScriptedModel(site, failure(422, "Temperature is fixed"), failure(400, "System role not supported"), "hi")
    assert (await ask(model)).text == "hi"
    assert model.requests[-1].data["messages"] == [{"role": "user", "content": "Choose.\n\n1. button"}]


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": "many", "completion_tokens": -1}])
async def test_an_answer_in_parts_and_without_counts_is_read(site, usage):
    parts = [{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "hel"}, {"type": "text", "text": "lo"}]
    healer = configured_healer(ScriptedModel(site, completion(parts) | {"usage": usage}).environ)
    reply = await healer(Question("Choose.", "half a pair: \ud83d"))
    assert (reply.text, reply.cost) == ("hello", 0)


async def test_what_the_environment_holds_for_openai_goes_to_no_other_provider(site, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "own-org")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "own-project")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: own-pass\nauthorization: Bearer own-key")
    model = ScriptedModel(site, "hello")
    await ask(model, CDP_REPLAY_MODEL_KEY="k-123")
    assert "own-" not in str(model.requests[0].headers) and "Bearer k-123" in str(model.requests[0].headers)


async def test_the_endpoint_is_asked_not_to_store_the_prompt(site):
    model = ScriptedModel(site, failure(400, "Unsupported value: 'temperature'"), "hello")
    await ask(model)
    assert [request.data["store"] for request in model.requests] == [False, False]


@pytest.mark.parametrize("refusal", [failure(422, "Extra inputs are not permitted: store"), Response("", 400)])
async def test_a_provider_that_refuses_store_is_asked_without_it_from_then_on(site, refusal):
    model = ScriptedModel(site, refusal, "hello")
    healer = configured_healer(model.environ)
    assert [(await healer(QUESTION)).text for _ in range(2)] == ["hello", "hello"]
    assert ["store" in request.data for request in model.requests] == [True, False, False]


async def test_a_refusal_of_something_else_does_not_end_the_asking_not_to_store(site):
    model = ScriptedModel(site, failure(400, "Too long"), failure(400, "Too long"), "hello")
    healer = configured_healer(model.environ)
    with pytest.raises(EndpointFailed, match="Too long"):
        await healer(QUESTION)
    await healer(QUESTION)
    assert model.requests[-1].data["store"] is False


async def test_openai_itself_is_never_asked_without_store(site, monkeypatch):
    monkeypatch.setattr("cdp_replay.healing.healer._OPENAI_HOST", "127.0.0.1")
    model = ScriptedModel(site, failure(400, "Too long"), "hello")
    with pytest.raises(EndpointFailed, match="Too long"):
        await ask(model)


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
async def test_an_address_keeps_its_query(site, ending):
    model = ScriptedModel(site, "hello")
    reply = await ask(model, CDP_REPLAY_MODEL_URL=f"{model.url}{ending}?api-version=2024-10-21&code=a%2Fb%3D")
    assert model.requests[0].query == {"api-version": "2024-10-21", "code": "a/b="}
    assert "code" not in str(reply.settings)


async def test_a_key_alone_turns_nothing_on_and_goes_to_no_other_provider(site):
    assert configured_healer({"OPENAI_API_KEY": "sk-own"}) is None
    model = ScriptedModel(site, "hello")
    await ask(model, OPENAI_API_KEY="sk-own")
    assert "sk-own" not in str(model.requests[0].headers)


@pytest.mark.parametrize(
    "setting",
    [
        {"URL": "localhost:11434"},
        {"URL": ""},
        {"PRICE": "cheap"},
        {"PRICE": "1"},
        {"TIMEOUT": "nan"},
        {"TIMEOUT": "0"},
        {"KEY": "“k-123”"},
    ],
)
def test_a_bad_setting_is_named(setting):
    [(name, value)] = setting.items()
    environ = {"CDP_REPLAY_MODEL": "m", "CDP_REPLAY_MODEL_URL": "http://127.0.0.1/v1"}
    with pytest.raises(UsageError, match=f"CDP_REPLAY_MODEL_{name}"):
        configured_healer({**environ, f"CDP_REPLAY_MODEL_{name}": value})


async def test_a_logged_healer_answers_each_step_in_order_and_then_fails():
    healer = logged_healer([{"step": "other", "answer": "x"}, {"step": "step-1", "answer": "first"}])
    assert (await healer(QUESTION)).text == "first"
    with pytest.raises(EndpointFailed):
        await healer(QUESTION)


@pytest.mark.parametrize(
    ("text", "kind", "refs"),
    [
        ('{"pick": 2}', "pick", [71]),
        ('<think>{"pick": 2}?</think>```json\n{"pick": "1", "why": "same"}\n```', "pick", [70]),
        ('{"open": [2, 1]}', "open", [71, 70]),
        ('{"pick": null}', "none", []),
        ("None.", "none", []),
    ],
)
def test_answers_are_read(text, kind, refs):
    answer = prompts.read_answer(text, OFFERED)
    assert (answer.kind, [candidate.ref for candidate in answer.chosen]) == (kind, refs)


@pytest.mark.parametrize(
    "text",
    ["", "2", "{}", '{"pick": 0}', '{"pick": -1}', '{"pick": true}', '{"pick": "#save"}', '{"pick": 1, "open": [2]}',
     '{"open": [1, 1, 1, 1]}', '{"a":' * 30_000 + "}", "x" * 300_000],
    ids=range(11),
)  # fmt: skip
def test_only_a_listed_element_can_be_chosen(text):
    with pytest.raises(prompts.Malformed):
        prompts.read_answer(text, OFFERED)


@pytest.mark.skipif("CDP_REPLAY_MODEL_SMOKE" not in REAL, reason="set CDP_REPLAY_MODEL_SMOKE=1 to ask a real model")
async def test_a_real_server_speaks_the_same_wire_format():
    observation = prompts.observation("click: Store it", 'button "Store"', "it is gone", OFFERED, [])
    reply = await configured_healer(REAL)(Question(prompts.INSTRUCTIONS, observation))
    assert reply.text or reply.fault
    assert reply.prompt_tokens > 0
