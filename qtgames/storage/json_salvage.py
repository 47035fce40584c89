"""All that can be read for certain in a faulty JSON object, and where each fault is.

Comments, stray or missing commas and other kinds of quotes leave no doubt, and cost nothing. A
value that is in any doubt is left out, never guessed. No library does both that and the lines.
"""

import json
import re
from typing import Any

from qtgames.common.i18n import _
from qtgames.common.names import printable

_TOKEN = re.compile(
    r"""(?P<comment>(//|\#).*|/\*(?s:.*?)(\*/|\Z))
    |(?P<text>"([^"\\\n]|\\.)*+"|'[^'\n]*+'|[“”„]([^“”„"\n])*+[“”"])
    |(?P<unclosed>["'“”„].*)
    |(?P<mark>[{}\[\]:,])
    |(?P<word>[^\s{}\[\]:,"\#/]+|/)""",
    re.VERBOSE,
)
_CLOSERS = {"{": "}", "[": "]"}
_END = ""
_LOST = object()
_DEEPEST = 32
_SHOWN_CHARS = 30


class Salvage:
    def __init__(self, data: bytes) -> None:
        self.stored: dict[str, Any] = {}
        self._text = data.decode(json.detect_encoding(data), errors="replace")
        self._text = self._text.replace("\r\n", "\n").replace("\r", "\n")
        self._slips: dict[int, str] = {}
        self._offsets: dict[tuple[str | int, ...], int] = {}
        self._tokens: list[re.Match[str]] = []
        self._at = 0
        for token in _TOKEN.finditer(self._text):
            if token.lastgroup == "comment":
                self._slips[token.start()] = _("JSON cannot hold comments.")
            else:
                self._tokens.append(token)
        self._read()

    def blame(self, place: tuple[str | int, ...], cause: str) -> None:
        """Add a fault that the caller found in the value there."""
        self._slips[self._offsets.get(place, 0)] = cause

    def slips(self, most: int) -> list[tuple[int, str]]:
        """The first line of each cause."""
        first = {cause: offset for offset, cause in sorted(self._slips.items(), reverse=True)}
        found = sorted((offset, cause) for cause, offset in first.items())[:most]
        return [(self._text.count("\n", 0, offset) + 1, cause) for offset, cause in found]

    def _read(self) -> None:
        if self._peek() != "{":
            self._slip(_("The file should begin with “{bracket}”.").format(bracket="{"))
        while self._peek() not in ("{", _END) and not self._peek().startswith('"'):
            self._at += 1
        self._at += self._peek() == "{"
        self._fill(self.stored, (), "}")
        while self._peek() != _END:
            self._slip(_("More follows the closing bracket."))
            self._at += self._peek() in (",", "{")
            self._fill(self.stored, (), "}")

    def _peek(self, ahead: int = 0) -> str:
        at = self._at + ahead
        return self._tokens[at][0] if at < len(self._tokens) else _END

    def _offset(self) -> int:
        tokens = self._tokens
        return tokens[self._at].start() if self._at < len(tokens) else len(self._text.rstrip())

    def _slip(self, cause: str) -> None:
        self._slips.setdefault(self._offset(), cause)

    def _fill(self, into: Any, place: tuple[str | int, ...], closer: str) -> None:
        """Read the members of an object or a list, up to and including its closing bracket."""
        while (token := self._peek()) != closer:
            named = self._peek(1) == ":"
            if token == _END or (closer == "]" and (named or token == "}")):
                self._slip(_("A closing “{bracket}” is missing.").format(bracket=closer))
                return
            if token == ",":
                self._slip(_("There is a comma too many."))
                self._at += 1
            elif closer == "]" or named:
                self._member(into, place)
            else:
                self._skip()
        self._at += 1

    def _member(self, into: Any, place: tuple[str | int, ...]) -> None:
        listed, offset = isinstance(into, list), self._offset()
        key = len(into) if listed else self._key()
        value = self._value((*place, key))
        following, ends = self._peek(), (",", "}", "]", _END)
        if following == ",":
            if self._peek(1) in ("}", "]"):
                self._slip(_("There is a comma too many."))
            self._at += 1
        elif self._peek(1) == ":" or (following not in ends and self._begins_a_line()):
            self._slip(_("A comma is missing before this."))
        elif following not in ends:  # As when a text has quotes inside it.
            self._skip()
            return
        if key is not _LOST and value is not _LOST:
            self._offsets[*place, key] = offset
            into.append(value) if listed else into.update({key: value})

    def _begins_a_line(self) -> bool:
        return "\n" in self._text[self._tokens[self._at - 1].end() : self._offset()]

    def _key(self) -> Any:
        if self._tokens[self._at].lastgroup == "word":
            self._slip(_("A name needs straight double quotes around it."))
            key: object = self._peek()
        else:
            key = self._scalar()
        self._at += 2
        return key

    def _value(self, place: tuple[str | int, ...]) -> object:
        token = self._peek()
        if token in (",", "}", "]", _END) or (self._peek(1) == ":" and self._begins_a_line()):
            self._slip(_("A value is missing."))
            return _LOST
        if token in _CLOSERS and len(place) < _DEEPEST:
            self._at += 1
            value: object = {} if token == "{" else []
            self._fill(value, place, _CLOSERS[token])
        else:
            value = self._scalar()
            self._at += 1
        return value

    def _scalar(self) -> object:
        token = self._tokens[self._at]
        text, kind = token[0], token.lastgroup
        if "\ufffd" in text:
            self._slip(_("This cannot be read unless the file is saved as UTF-8."))
        elif kind == "unclosed":
            self._slip(_("A closing quote is missing."))
        elif kind == "text" and text[0] != '"':
            self._slip(_("A text needs straight double quotes around it."))
            return _LOST if "\\" in text else text[1:-1]
        elif text.isdigit() and token.end() == len(self._text):
            self._slip(_("The file ends here, perhaps in the middle of a number."))
        elif text in ("True", "False", "TRUE", "FALSE"):
            self._slip(_("Write true and false in small letters."))
            return text.lower() == "true"
        else:
            try:
                return json.loads(text)
            except ValueError:
                if kind == "text" and "\\" in text:
                    self._slip(_("A backslash must be written twice."))
                else:
                    self._puzzled()
        return _LOST

    def _skip(self) -> None:
        """Pass over what makes no sense, with any brackets in it, up to the next member."""
        self._puzzled()
        depth = 0
        while self._peek() != _END:
            depth = max(0, depth + (self._peek() in _CLOSERS) - (self._peek() in ("}", "]")))
            self._at += 1
            if not depth and (self._peek() in (",", "}", "]") or self._peek(1) == ":"):
                break
        self._at += self._peek() == ","

    def _puzzled(self) -> None:
        text = printable(self._peek()[:_SHOWN_CHARS])
        self._slip(_("“{text}” makes no sense here.").format(text=text))
