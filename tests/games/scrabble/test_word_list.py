import codecs
from random import Random

import pytest

from qtgames.common import limits
from qtgames.common.errors import BadFile
from qtgames.games.scrabble.tile_sets import TILE_SETS, plain
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.scrabble.words.word_list import read_list


@pytest.fixture
def read(tmp_path):
    def read(data, language="en", name="words.txt", aff=None):
        if aff is not None:
            (tmp_path / "words.aff").write_bytes(aff if isinstance(aff, bytes) else aff.encode())
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        entries, report = read_list(tmp_path / name, TILE_SETS[language])
        return {plain(word): text for word, text in entries.items()}, " ".join(report.details)

    return read


@pytest.mark.parametrize(
    "data",
    [
        "cafe\nOeuvre\nZA",
        codecs.BOM_UTF8 + "café\r\n\r\n  œuvre \r\nza\r\n".encode(),
        "CAFÉ\rŒUVRE\rZA\r".encode("cp1252"),
        "café\rœuvre\rza\r".encode("mac-roman"),
        "cafe\u0301\noeuvre\nza\n".encode("utf-16"),
        "# my words\nCAFE a place to eat [n -S]\nOEUVRE\ta body of work\nZA: pizza\n",
        '"cafe","a place"\n"oeuvre";2\nza+\n',
        "1. cafe\n2) oeuvre\n- za\n",
        "1\tcafe\n2\toeuvre\n3\tza\n",
        "cafe 120\noeuvre 7\nza 1\n",
        "cafe\noeuvre\nza\ndon't\nx-ray\ne.g.\nmp3\n3D\na\nantidisestablishment\nice cream\n",
        "cafe, oeuvre, za\n",
        "oeuvre za cafe",
        "CAFE OEUVRE\nZA\n",
        "'cafe',\n'oeuvre',\n'za'\n",
        "Club Words (2019). 3 words.\n\nCAFE\nOEUVRE\nZA\n",
        "Our words\ncafe\noeuvre\nza\n",
        "SOWPODS word list\n\nCAFE\nOEUVRE\nZA\n",
        "\tvalues\nCAFE\ta place\nOEUVRE\ta work\nZA\ta pizza\n",
        "Vocab,Meaning\ncafe,a place\noeuvre,a work\nza,a pizza\n",
        "the meaning,word\na place,cafe\na work,oeuvre\na pizza,za\n",
        "a place\tcafe\na work\toeuvre\na pizza\tza\n",
        "Word\ncafe\noeuvre\nza\n",
        "word,score\ncafe,9\noeuvre,9\nza,11\n",
        "sep=;\nOur list;;\n;;\nNo;Word;Meaning\n1;cafe;a place\n2;oeuvre;\n3;za;pizza\n",
        "\tCAFE\ts\ta place\nde\tOEUVRE#\ts\twork\nbc\tZA+\tgps\tpizza\n",
        "CAFE A PLACE TO EAT\nOEUVRE A BODY OF WORK\nZA A PIZZA\n",
        "cafe a place to eat\noeuvre a body of work\nza a pizza\n",
        "cafe - a place\noeuvre = works\nza (slang) pizza\n",
    ],
)
def test_a_word_list_reads_the_same_however_it_was_saved(read, data):
    assert set(read(data)[0]) == {"CAFE", "OEUVRE", "ZA"}


@pytest.mark.parametrize("width", [2, 3, 10])
@pytest.mark.parametrize("between", [" ", "  ", "\t", ", ", ";"])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_every_word_of_a_list_with_several_a_line_is_read(read, width, between, case):
    words = sorted(Random(0).sample(sorted(dictionary("en", "everyday"))[:3000], 61))
    lines = (between.join(words[start : start + width]) for start in range(0, len(words), width))
    entries, told = read(case("\n".join(lines)))
    assert (sorted(entries), "several words each" in told) == (words, True)


@pytest.mark.parametrize(
    "text",
    [
        "AA rough, cindery lava [n -S]\nAB an abdominal muscle [n -S]\n",
        "AA\trough, cindery lava [n -S]\nAB\tan abdominal muscle [n -S]\n",
        'definition,word\n"rough,\ncindery lava [n -S]",aa\nan abdominal muscle [n -S],ab\n',
        "aa: rough, cindery lava [n -S]\nab: an abdominal muscle [n -S]\n",
    ],
)
def test_what_follows_a_word_is_its_definition(read, text):
    assert read(text)[0] == {
        "AA": "rough, cindery lava [n -S]",
        "AB": "an abdominal muscle [n -S]",
    }


def test_the_word_word_is_no_title_where_it_is_an_entry(read):
    assert list(read("word\nwork\nworm\n")[0]) == ["WORD", "WORK", "WORM"]
    assert list(read("cat, term, word")[0]) == ["CAT", "TERM", "WORD"]
    assert "WORD" in read("word,a unit of written language\nza,a pizza\n")[0]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("cat\ndog\nice cream\n", "Several words together: 1 skipped, such as “ice cream”"),
        ("cat\nx-ray\nдом\n", "tiles alone: 2 skipped, such as “x-ray”, “дом”"),
        ("cat\na\n", "one tile long: 1 skipped, such as “a”"),
        ("cat\nantidisestablishment\n", "Longer than the board: 1"),
        ("cafe\ncafé\n", "Already in the list"),
        ("# mine\ncat\n", "Titles and comments: 1 skipped, such as “# mine”"),
        ("cat\n12\n", "no word: 1"),
        ("cat\ndog\nParis\n", "even if it is a name: “Paris”"),
        ("hund,dog\nkatze,cat\n", "taken as its definition, as “dog” for “hund”"),
        ("cat dog pig\nhen cow\nape bee ant elk\n", "as “dog pig” for “cat”"),
        ("cat,dog,dog\nhen,dog,pig\n", "as “dog, dog” for “cat”"),
        ("cat\ncolo(u)r\n", "1 skipped, such as “colo(u)r”"),
        ('aa\t"a lava\nab\ta muscle\nad\tan advert"\n', "as a definition, such as that of “ab”"),
        ("2\nwalk/DGS\ncat/S\n", "words.aff is not beside it"),
        ("café\nrésumé\nna".encode() + b"\xefve\n", "tiles alone: 1 skipped"),
    ],
)
def test_whatever_is_skipped_or_doubtful_is_reported(read, text, told):
    assert told in read(text)[1]


@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2", "cp852"])
def test_an_old_encoding_is_chosen_by_the_language(read, encoding):
    entries, told = read("łąka\nkot\nśnieg\n".encode(encoding), "pl")
    assert list(entries) == ["ŁĄKA", "KOT", "ŚNIEG"]
    assert f"read as {encoding}, which gives “łąka”" in told


def test_a_word_in_the_wrong_encoding_is_never_cut_down_to_another(read):
    entries, told = read("łąka\nkot\n".encode("cp1250"))
    assert (list(entries), "1 skipped" in told) == (["KOT"], True)


def test_words_become_the_tiles_of_their_language(read):
    assert list(read("Straße\nKäse\n", "de")[0]) == ["STRASSE", "KÄSE"]
    entries, told = read("año\nchorro\nkilo\nch\n", "es")
    assert (list(entries), "“kilo”" in told, "“ch”" in told) == (["AÑO", "CHORRO"], True, True)


AFF = """SET UTF-8
NEEDAFFIX n
FORBIDDENWORD x
ONLYINCOMPOUND c
CIRCUMFIX z
PFX U Y 1
PFX U 0 un .
PFX L Y 1
PFX L 0 l' .
PFX G Y 1
PFX G 0 ge/z .
SFX T Y 1
SFX T en t/Gz en
SFX S Y 2
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX R N 1
SFX R 0 er/S .
"""


@pytest.mark.parametrize(
    ("stems", "forms"),
    [
        ("fly/S\ncat/S po:noun", "FLY FLIES CAT CATS"),
        ("lock/US", "LOCK LOCKS UNLOCK UNLOCKS"),
        ("lock/UR", "LOCK UNLOCK LOCKER LOCKERS"),
        ("scissor/nS", "SCISSORS"),
        ("sheep/S\nsheeps/x\nfuge/c", "SHEEP"),
        ("sagen/T", "SAGEN GESAGT"),
        ("ami/L", "AMI"),
    ],
)
def test_a_hunspell_dictionary_is_expanded_by_the_rules_beside_it(read, stems, forms):
    assert set(read(f"1\n{stems}\n", name="words.dic", aff=AFF)[0]) == set(forms.split())


@pytest.mark.parametrize(
    ("head", "flag", "written"),
    [("FLAG long", "Ab", "XyAb"), ("FLAG num", "12", "1,12"), ("AF 2\nAF X\nAF XS", "S", "2")],
)
def test_hunspell_flags_are_read_in_each_of_their_forms(read, head, flag, written):
    aff = f"SET ISO8859-2\n{head}\nSFX {flag} Y 1\nSFX {flag} a ą a\n".encode("iso8859-2")
    entries, _told = read(f"1\nłąka/{written}\n".encode("iso8859-2"), "pl", "words.dic", aff)
    assert set(entries) == {"ŁĄKA", "ŁĄKĄ"}


def test_forms_that_a_hunspell_dictionary_does_not_give_are_reported(read):
    told = read("1\ncat/Q\n", name="words.dic", aff=AFF + "COMPOUNDFLAG k\n")[1]
    assert all(part in told for part in ("Compounds", "“l'”", "no rule for flags such as “Q”"))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "no word of 2 to 15 English tiles"),
        ("дом\nкот\n", "no word.*“дом”"),
        ("word,definition\n", "no word"),
        (b"PK\3\4\0\0word", "binary"),
        (rb"{\rtf1 cat\par dog}", "plain text"),
        (b"ab\n" * 400, "too large"),
    ],
)
def test_a_file_that_is_no_word_list_is_refused_with_the_cause(read, monkeypatch, data, reason):
    monkeypatch.setattr(limits, "WORD_LIST_BYTES", 1000)
    with pytest.raises(BadFile, match=reason):
        read(data)


def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path):
    with pytest.raises(BadFile, match="cannot be read: No such file"):
        read_list(tmp_path / "none", TILE_SETS["en"])
