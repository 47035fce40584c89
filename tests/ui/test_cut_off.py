"""What the windows of a side without the table say, and let it do."""


def scrabble_for_three(people):
    alice, bob, carol = people.seated("scrabble", "Alice", "Bob", "Carol")
    alice.choose("Start New Game", alice.table)
    people.until(lambda: all(one.view.rack for one in (alice, bob, carol)))
    return alice, bob, carol


def test_a_player_left_alone_chooses_whom_to_go_on_without_and_is_offered_the_way_back(people):
    alice, bob, carol = scrabble_for_three(people)
    rack = carol.view.rack
    alice.quit()
    bob.quit()
    people.until(lambda: carol.view.away == ("Alice", "Bob") and "cut off" in carol.banner)
    carol.press("Go On Without", carol.table)
    carol.choose("Bob", carol.table)
    assert "going on separately" in carol.answer("Go On")
    people.until(lambda: carol.banner == "Waiting for Alice")

    lobby = people.script("Alice")
    (original,) = (one for one in people.run(lobby.unfinished()) if "Bob" in one.players)
    alice = people.run(lobby.resume(original))
    carol.press("Go Back to It", carol.table)
    people.until(lambda: alice.view.away == carol.view.away == ("Bob",))
    assert (sorted(carol.view.seats), carol.view.rack) == (["Alice", "Bob", "Carol"], rack)


def test_a_watcher_left_alone_is_offered_nothing_that_would_change_the_game(people):
    alice, bob, wes = people.seated("gomoku", "Alice", "Bob", "Wes")
    alice.quit()
    bob.quit()
    people.until(lambda: wes.view.host == "Wes" and "cut off" in wes.banner)
    assert not {"Go On Without", "Give Seat To"} & wes.buttons.keys()
    assert not wes.command("Stop Game", wes.table).isEnabled()


def test_a_stop_that_was_meant_for_a_separate_game_is_dropped_if_the_others_come_back(people):
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    alice.quit()
    people.until(lambda: "cut off" in bob.banner)
    bob.choose("Stop Game", bob.table)
    bob.dialog()
    alice = people.start("Alice", join="Friday")
    people.until(lambda: not bob.view.paused)
    bob.answer("Stop")
    assert "nothing was done" in bob.answer("OK")
    assert not bob.view.over
