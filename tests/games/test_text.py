import contextlib
import encodings.aliases
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.common.errors import BadFile
from qtgames.games.text_decoding import decode_text, plain_name
from qtgames.games.values import Name

TEXT = "#player1 César “C”\nsecond line\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_recognised_with_or_without_a_mark_whatever_the_label(mark, encoding):
    assert decode_text((mark + TEXT).encode(encoding), "ISO-8859-1") == TEXT


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_every_line_end_becomes_lf(end):
    assert decode_text(TEXT.replace("\n", end).encode() + b"\x1a") == TEXT


@pytest.mark.parametrize(
    ("text", "actual", "label"),
    [("五子棋 喆", "gbk", "GB2312"), ("Žluťoučký", "cp1250", " windows-1250 ")],
)
def test_a_declared_encoding_is_used(text, actual, label):
    assert decode_text(text.encode(actual), label) == text


@pytest.mark.parametrize(
    "label", [None, "", "UTF-8", "utf-16", "klingon", "a\0", "rot13", "unicode_escape", "idna"]
)
def test_a_wrong_or_unknown_label_falls_back_to_windows_western(label):
    text = TEXT + r"\u0041"
    assert decode_text(text.encode("cp1252"), label) == text


def test_bytes_that_windows_leaves_undefined_are_read_as_latin_1():
    assert decode_text(b"caf\xe9 \x81") == "café \x81"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", Random(1).randbytes(500).replace(b"\0", b"a")]
)
def test_binary_data_is_refused(data):
    with pytest.raises(BadFile, match="not a text file"):
        decode_text(data)


@given(st.binary(), st.none() | st.text() | st.sampled_from(sorted(encodings.aliases.aliases)))
def test_any_bytes_become_clean_text_or_are_refused(data, label):
    with contextlib.suppress(BadFile):
        assert not {0, ord("\r")} & set(decode_text(data, label).encode())


def test_a_name_keeps_what_can_be_seen():
    assert plain_name("  Ce\u0301sar\t<b>\u202e&\n\x07Co ") == "César <b>& Co"


@given(st.text(st.characters(exclude_categories=()), max_size=80))
def test_any_text_becomes_a_valid_name(text):
    name = plain_name(text)
    assert msgspec.json.decode(msgspec.json.encode(name), type=Name) == name
