def test_the_demo_records_replays_and_leaves_nothing(cli, home, tmp_path):
    finished = cli("demo", "--json", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    assert finished.json["stored"] == [
        {"merchant": "Corner Bakery", "amount": "12.40", "billable": "yes"},
        {"merchant": "Café Zürich", "amount": "64.50", "billable": "yes"},
    ]
    assert "{{merchant}}" in finished.json["recipe"]
    assert not [*home.iterdir(), *tmp_path.iterdir()]
