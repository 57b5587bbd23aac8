"""A site behind a sign-in on another origin: a password, an authenticator's code, "Stay signed in?", and a relay."""

import secrets
from http.cookies import SimpleCookie
from urllib.parse import quote

import pyotp

from tests.support.site import Response, redirect

PASSWORD = "Linden+Quarry=6630 fog"
SEED = "MFZWIZTHNBVGW3DNNZXXA4LSON2HK5TX"
ADDRESS = f"otpauth://totp/office?secret={SEED}&period=1"

PAGES = {
    "login": """<title>Sign in</title><form method=post action=/login><label>User <input name=user></label>
        <label>Password <input name=password type=password></label><button>Sign in</button></form>""",
    "code": """<title>One more step</title><form method=post action=/code>
        <label>Code <input name=code autocomplete=one-time-code></label><button>Verify</button></form>""",
    "stay": "<title>Office</title><h1>Stay signed in?</h1><form method=post action=/stay><button>Yes</button></form>",
    "relay": """<body onload="document.forms[0].submit()"><form method=post action="{}">
        <input type=hidden name=ticket value="{}"></form>""",
    "desk": """<title>Desk</title><h1>Desk of {}</h1><form method=post action=/desk>
        <label>Note <input name=note></label><button>Save</button></form>""",
}


class Office:
    def __init__(self, site, *, stages=("code", "stay")):
        self.site, self.stages = site, list(stages)
        """What it asks for after the password."""
        self.notes, self.tries, self.codes = [], [], []
        self.sessions = {}
        self.before_saving = self.after_saving = lambda: None
        site.page("/", "<title>Portal</title><a href=/desk>My desk</a>")
        site.route(
            "/saved",
            lambda request: (
                "<title>Desk</title><p role=status>Note saved</p>" if self._user(request) else self._turn_back(request)
            ),
        )
        for name in ("login", "code", "stay", "callback", "desk"):
            site.route(name, getattr(self, f"_{name}"))

    def _user(self, request):
        return self.sessions.get(self._cookie(request, "session"))

    def _cookie(self, request, name):
        cookies = SimpleCookie(request.headers.get("Cookie", ""))
        return cookies[name].value if name in cookies else ""

    def _turn_back(self, request):
        return redirect(self.site.other_url(f"/login?next={quote(request.path)}"), 302)

    def _after(self, stage, user):
        rest = self.stages[self.stages.index(stage) + 1 :] if stage in self.stages else self.stages
        answer = redirect(f"/{rest[0]}") if rest else Response(PAGES["relay"].format(self.site.url("/callback"), user))
        answer.headers["Set-Cookie"] = f"who={user}"
        return answer

    def _login(self, request):
        if request.method == "GET":
            return PAGES["login"]
        self.tries.append(request.data["user"])
        if request.data["password"] != PASSWORD:
            return PAGES["login"] + "<p class=error>That is not your password</p>"
        return self._after("login", request.data["user"])

    def _code(self, request):
        if request.method == "GET":
            return PAGES["code"]
        code = request.data["code"]
        if code in self.codes or not pyotp.parse_uri(ADDRESS).verify(code, valid_window=120):
            return Response(PAGES["code"], 401)
        self.codes.append(code)
        return self._after("code", self._cookie(request, "who"))

    def _stay(self, request):
        return PAGES["stay"] if request.method == "GET" else self._after("stay", self._cookie(request, "who"))

    def _callback(self, request):
        self.sessions[token := secrets.token_hex(12)] = request.data["ticket"]
        answer = redirect("/desk")
        answer.headers["Set-Cookie"] = f"session={token}; HttpOnly; Max-Age=3600"
        return answer

    def _desk(self, request):
        if request.method == "POST":
            self.before_saving()
        if not (user := self._user(request)):
            return self._turn_back(request)
        if request.method == "GET":
            return PAGES["desk"].format(user)
        self.notes.append((user, request.data["note"]))
        self.after_saving()
        return redirect("/saved")

    def recipe(self, start="/desk"):
        """With only a password, as a recording has it but for the fingerprints."""
        login = self.site.other_url("/login")
        return f"""name: note
params: [{{name: user, default: ada}}, {{name: password, secret: true}}, {{name: note, default: hello}}]
steps:
- {{action: navigate, url: '{login if start == "/login" else self.site.url(start)}'}}
- {{action: type, part: sign_in, page: '{login}', hint: User, value: '{{{{user}}}}'}}
- {{action: type, part: sign_in, page: '{login}', hint: Password, value: '{{{{password}}}}'}}
- action: click
  part: sign_in
  signs_in: true
  page: '{login}'
  label: Sign in
  verify: {{loads: true, url: '{self.site.url("/desk")}', requests: [{{method: POST, url: '{login}', status: 200}}]}}
- {{action: type, page: '{self.site.url("/desk")}', hint: Note, value: '{{{{note}}}}'}}
- action: click
  page: '{self.site.url("/desk")}'
  label: Save
  commit: true
  verify:
    loads: true
    url: '{self.site.url("/saved")}'
    requests: [{{method: POST, url: '{self.site.url("/desk")}', status: 303, redirect: '{self.site.url("/saved")}'}}]
"""
