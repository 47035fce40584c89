"""A referee's reasons reach each member in that member's own language."""

import gettext

import pytest
from babel.messages import Catalog, mofile
from msgspec import UNSET, msgpack
from msgspec.structs import replace

from qtgames import IllegalMove, Refused
from qtgames.client.tournament_texts import fault_heading
from qtgames.common import i18n
from qtgames.common.i18n import _, language_for, ngettext, speaking
from qtgames.common.names import player_name
from qtgames.common.reasons import Code, coded, worded
from qtgames.session.actions import Say
from qtgames.session.changes import Said
from qtgames.session.codec import encode
from qtgames.session.fixtures import shown_name, table_name
from qtgames.session.messages import Refusal
from qtgames.session.state import Fixture
from qtgames.transports.tournaments import FaultReport
from tests.session.room import Room

TAKEN = "{square} is already taken."
UNKNOWN = ("{words} is not in the dictionary.", "{words} are not in the dictionary.")


@pytest.fixture
def speak_german(tmp_path, monkeypatch):
    catalogue = Catalog(locale="de", fuzzy=False)
    catalogue.add(TAKEN, "{square} ist schon besetzt.")
    catalogue.add(UNKNOWN, ("{words} fehlt.", "{words} fehlen."))
    catalogue.add("{cause} Trying again…", "{cause} Neuer Versuch…")
    catalogue.add("It is not your turn.", "Du bist nicht am Zug.")
    with (tmp_path / "de.mo").open("w+b") as file:
        mofile.write_mo(file, catalogue)
        file.seek(0)
        german = gettext.GNUTranslations(file)
    return lambda: monkeypatch.setattr(i18n, "_own", i18n.Language("de", None, german))


def over_the_wire(why):
    reason, code = coded(why)
    return msgpack.decode(encode(Refusal(1, reason, code=code)), type=Refusal)


def test_an_english_referee_is_read_in_german(speak_german):
    room = Room("tictactoe", "Ann", "Bob")
    room.play("Ann", "a1")
    room.replicas["Bob"].request(room.move("Bob", "a1"), 0)
    room.referee.hear("Bob", *room.replicas["Bob"].take_mail(), 0)
    ((_to, refusal),) = room.referee.take_mail()
    speak_german()
    (answer,) = room.replicas["Bob"].receive(msgpack.decode(encode(refusal), type=Refusal), 0)
    assert str(answer.error) == "a1 ist schon besetzt."


def test_a_german_referee_sends_english_for_those_who_lack_the_code(speak_german):
    speak_german()
    error = IllegalMove(_(TAKEN).format(square="a1"))
    assert str(error) == "a1 ist schon besetzt."
    assert over_the_wire(error).reason == "a1 is already taken."
    plain = over_the_wire(IllegalMove(_("It is not your turn.")))
    assert plain.reason == "It is not your turn."
    assert worded(plain.reason, plain.code) == "Du bist nicht am Zug."


def test_plurals_and_sentences_within_sentences_are_worded_by_the_reader(speak_german):
    several = over_the_wire(ngettext(*UNKNOWN, 2).format(words="QQ, ZZ"))
    nested = over_the_wire(
        _("{cause} Trying again…").format(cause=IllegalMove(_(TAKEN).format(square="b2")))
    )
    speak_german()
    assert several.reason == "QQ, ZZ are not in the dictionary."
    assert worded(several.reason, several.code) == "QQ, ZZ fehlen."
    assert worded(nested.reason, nested.code) == "b2 ist schon besetzt. Neuer Versuch…"


@pytest.mark.parametrize(
    "code",
    [
        UNSET,
        Code("A sentence of a later release, {name.__class__}.", {"name": "Ann"}),
        Code(TAKEN, {"other": "a1"}),
        Code(TAKEN, {"square": Code("{x.__class__}", {"x": 1})}),
    ],
)
def test_a_code_that_the_reader_cannot_use_leaves_the_english(speak_german, code):
    speak_german()
    assert worded("Not there.\x1b", code) == "Not there.\ufffd"


def test_a_plug_ins_own_text_travels_as_it_is():
    assert coded(IllegalMove("Too {big} a bite.")) == ("Too {big} a bite.", UNSET)


def in_language(code):
    return speaking(language_for([code]))


def refusal_of_no_name():
    with pytest.raises(Refused) as refusal:
        player_name("")
    return refusal.value


def test_a_phrase_within_a_sentence_is_not_left_in_the_referees_language():
    with in_language("es"):
        sent = over_the_wire(refusal_of_no_name())
    assert sent.reason == str(refusal_of_no_name())
    with in_language("pl"):
        assert worded(sent.reason, sent.code) == str(refusal_of_no_name()) != sent.reason


def test_a_name_that_is_also_one_of_our_phrases_stays_as_it_is():
    with in_language("fr"):
        name = _("Computer")
        sent = over_the_wire(_("{name} left.").format(name=name))
    assert sent.reason == f"{name} left." != "Computer left."


def test_a_programs_fault_is_read_in_the_readers_language():
    def report():
        refusal = IllegalMove(_("It is not your turn."))
        cause = _("The program keeps making an illegal move. {reason}").format(reason=refusal)
        return msgpack.encode(FaultReport.of("Hal", "", cause, ""))

    with in_language("es"):
        sent = msgpack.decode(report(), type=FaultReport)
    with in_language("de"):
        assert fault_heading(sent).startswith("Hal: Das Programm ")
        assert fault_heading(sent).endswith(_("It is not your turn."))


def test_a_member_cannot_have_a_vast_code_passed_on():
    room, deep = Room("tictactoe", "Ann", "Bob"), Code("a")
    for _level in range(50):
        deep = Code("{a}", {"a": deep})
    for code, relayed in ((Code("a"), True), (deep, False), (Code("a", {"k" * 9_000: 1}), False)):
        room.replicas["Ann"].request(Say("Hi", code=code), 0)
        room.referee.hear("Ann", *room.replicas["Ann"].take_mail(), 0)
        mail = room.referee.take_mail()
        said = Said("Ann", "Hi", code=code if relayed else UNSET)
        assert {msgpack.encode(event.changes) for _to, event in mail} == {msgpack.encode([said])}


@pytest.mark.parametrize("servers", i18n.LANGUAGES)
def test_a_tournaments_table_is_named_in_the_readers_language(servers):
    with in_language(servers):
        name = table_name("Cup: Juniors", 2, 3)
    copy = replace(Room("tictactoe").copy, name=name)
    assert shown_name(copy) == name
    copy = replace(copy, fixture=Fixture("f" * 16, 2, 3, ("Ann", "Bob")))
    assert shown_name(copy) == "Table 3, round 2: Cup: Juniors"
