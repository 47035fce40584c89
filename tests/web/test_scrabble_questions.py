import pytest

from tests.games.scrabble.stacked import stack_the_deal
from tests.waiting import until
from tests.web.pages import Refusal

CENTRE = 112


@pytest.fixture
def dealt(room, monkeypatch):
    async def deal(**options):
        stack_the_deal(monkeypatch, "CATSEEN", "DOGRUI?")
        alice, link = await room.table("scrabble", options=options)
        bob = await room.page(link, "Bob")
        await bob.seated()
        await alice.start()
        await until(lambda: bob.parts["board.rack"])
        return bob

    return deal


def draft(letters):
    return list(enumerate(letters, CENTRE))


async def test_a_senseless_question_is_refused_with_a_reason_and_play_goes_on(dealt):
    bob = await dealt()
    for question, reason in (
        ({}, "does not understand"),
        ({"ask": "score", "draft": [[225, "D"]]}, "does not understand"),
        ({"ask": "score", "draft": draft("DOGRUIED")}, "does not understand"),
        ({"ask": "look_up", "word": "A" * 1000}, "does not understand"),
        ({"ask": "score", "draft": draft("CAT")}, "not in your rack"),
        ({"ask": "score", "draft": draft("Dñ")}, "not in your rack"),
        ({"ask": "type", "draft": [], "caret": [0, True], "key": "\u0436"}, "has no tile"),
        ({"ask": "hints", "moves": ["8H AÑO"]}, "cannot spell"),
        ({"ask": "hints", "moves": ["8O DOG"]}, "off the board"),
    ):
        with pytest.raises(Refusal, match=reason):
            await bob.ask("ask", question=question)
    scored = await bob.ask("ask", question={"ask": "score", "draft": draft("DoG")})
    assert (scored["move"], scored["card"]["total"]) == ("8H DoG", "8")


async def test_with_challenges_no_question_tells_a_good_word_from_a_bad_one(dealt):
    bob = await dealt(challenge="single")

    async def told(word):
        card = (await bob.ask("ask", question={"ask": "score", "draft": draft(word)}))["card"]
        found = await bob.ask("ask", question={"ask": "look_up", "word": word})
        return card["note"], [tone for _word, _points, tone in card["items"]], found

    assert await told("DOG") == await told("DGO")


async def test_only_the_host_can_overrule_the_word_list(dealt):
    bob = await dealt()
    await bob.ask("ask", question={"ask": "overrule", "word": "DGO"})
    found = await bob.ask("ask", question={"ask": "look_up", "word": "DGO"})
    assert (found["good"], found["offer"]) == (False, None)
