"""A scripted OpenAI-compatible endpoint, on the test site's own loopback server."""

import json
import re

from tests.support.site import Response


def completion(content, finish_reason="stop", refusal=None):
    message = {"role": "assistant", "content": content, "refusal": refusal}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 1000, "completion_tokens": 10, "total_tokens": 1010},
    }


def failure(status, message):
    return Response({"error": {"message": message}}, status, {"retry-after-ms": "1"})


def choose(kind, *texts):
    """Answer `pick` or `open` with the listed elements whose lines hold these texts."""

    def answer(prompt):
        numbers = [int(re.search(rf"^(\d+)\. .*{re.escape(text)}", prompt, re.MULTILINE)[1]) for text in texts]
        return json.dumps({kind: numbers[0] if kind == "pick" else numbers, "why": "it was scripted"})

    return answer


class ScriptedModel:
    """Gives its answers in turn, then the last again. Each is text, a whole reply, or a function of the prompt."""

    def __init__(self, site, *answers):
        self.requests = []
        self._answers = list(answers)
        self.url = site.route("/v1/chat/completions", self._answer).removesuffix("/chat/completions")

    @property
    def environ(self):
        return {"CDP_REPLAY_MODEL": "scripted", "CDP_REPLAY_MODEL_URL": self.url, "CDP_REPLAY_MODEL_PRICE": "2,10"}

    @property
    def prompts(self):
        return [request.data["messages"][-1]["content"] for request in self.requests]

    def _answer(self, request):
        self.requests.append(request)
        answer = self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]
        answer = answer(self.prompts[-1]) if callable(answer) else answer
        return completion(answer) if isinstance(answer, str) else answer
