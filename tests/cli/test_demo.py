import socket
import urllib.request
from urllib.parse import urlencode

from cdp_replay.demo.site import SAMPLES, serve_expenses


def test_the_demo_records_replays_and_leaves_nothing(cli, home, tmp_path):
    finished = cli("demo", "--json", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    assert finished.json["stored"] == [
        {"merchant": "Corner Bakery", "amount": "12.40", "billable": "yes"},
        {"merchant": "Café Zürich", "amount": "64.50", "billable": "yes"},
    ]
    assert "{{merchant}}" in finished.json["recipe"]
    assert not [*home.iterdir(), *tmp_path.iterdir()]


def test_a_port_that_is_taken_is_named_with_the_way_out(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        finished = cli("demo", "--serve", "--port", other.getsockname()[1])
    assert finished.returncode == 2
    assert "is taken" in finished.stderr and "--port 0" in finished.stderr


def test_the_site_is_changed_by_its_own_form():
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())

    def visit(path, **form):
        with opener.open(site.url + path, urlencode(form).encode() or None) as answer:
            return answer.read().decode()

    with serve_expenses(expenses=SAMPLES) as site:
        assert "Cost centre" not in visit("expenses/new")
        visit("switches", **{"cost-centre": "on", "sign-in": "on"})
        assert "Password" in visit("expenses", merchant="Taxi", amount="18", cost_centre="7")
        assert len(site.expenses) == len(SAMPLES)
        assert "Cost centre" in visit("sign-in?next=/expenses/new", user="ann", password="correct-horse-41")
        assert "Harbour Ferry" in visit("")
        visit("expenses/1/delete", sure="yes")
        assert "Harbour Ferry" not in visit("")
