from qtgames.net.password_guesses import PasswordGuesses


def allowed(guesses, source, now_s=0):
    return sum(guesses.charge(source, now_s) for _ in range(200))


def test_a_session_allows_a_burst_of_64_and_then_one_a_second():
    guesses = PasswordGuesses(0)
    assert [allowed(guesses, "", now_s) for now_s in (0, 0.5, 10)] == [64, 0, 10]


def test_one_address_may_use_only_half():
    guesses = PasswordGuesses(0)
    assert [allowed(guesses, source) for source in "abc"] == [32, 32, 0]
    assert [allowed(guesses, source, 10) for source in "ac"] == [5, 5]


def test_guesses_spread_over_every_member_are_waited_off_by_their_source_alone():
    guesses = PasswordGuesses(0)
    for _ in range(8 * 32):
        guesses.adjust("a", 0, -1)
    assert (allowed(guesses, "a", 64), allowed(guesses, "b", 64)) == (0, 32)
    assert allowed(guesses, "a", 2 * 7 * 32 + 2) == 1
