from qtgames.storage import known_servers


def test_a_slip_in_the_file_forgets_no_other_servers_key(home, caplog):
    text = '{"keys": {\n"a:1": "aa",\n"b:1": 7,\n"c:1": "cc",\n}}'
    (home / "known-servers.json").write_text(text)
    assert [known_servers.remember(f"{host}:1", "new") for host in "abc"] == ["aa", "new", "cc"]
    assert "Line 3: “keys” must hold" in caplog.text
    assert "Line 4: There is a comma too many" in caplog.text
