"""Reads ``golden/GAME.json``: a game's events, states and options, each with its bytes.

A value there names its fields even where the bytes do not, so that two fields cannot trade places
unnoticed. It names no class. ``tag`` picks a member of a union, an enum goes by its member's name,
bytes are in hex, and a field that is left out takes its default.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from qtgames.games.catalogue import load_game
from tests.games.golden_cases import bare

FOLDER = Path(__file__).with_name("golden")


class Sample(NamedTuple):
    game: str
    part: str
    name: str
    written: Any
    packed: bytes

    @property
    def kind(self):
        return kinds_of(self.game)[self.part]

    @property
    def value(self):
        return _build(inspect.type_info(self.kind), self.written)


def kinds_of(game):
    rules = load_game(game)
    fields = {field.name: field.type for field in msgspec.structs.fields(rules.state_type)}
    return {"events": rules.event_type, "states": rules.state_type, "options": fields["options"]}


def samples_of(game):
    path = FOLDER / f"{game}.json"
    parts = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return [
        Sample(game, part, name, sample["value"], bytes.fromhex(sample["bytes"]))
        for part, samples in parts.items()
        for name, sample in samples.items()
    ]


def _build(info, written):
    if written is None:
        return None
    match info := bare(info):
        case inspect.UnionType():
            return _build(_member(info, written), written)
        case inspect.StructType() | inspect.NamedTupleType():
            fields = {field.encode_name: field for field in info.fields}
            given = [(fields[name], one) for name, one in written.items() if name != "tag"]
            return info.cls(**{field.name: _build(field.type, one) for field, one in given})
        case inspect.VarTupleType():
            return tuple(_build(info.item_type, one) for one in written)
        case inspect.TupleType():
            return tuple(_build(*pair) for pair in zip(info.item_types, written, strict=True))
        case inspect.DictType():
            return {key: _build(info.value_type, one) for key, one in written.items()}
        case inspect.EnumType():
            return info.cls[written]
        case inspect.BytesType():
            return bytes.fromhex(written)
    return written


def _member(union, written):
    tag = written.get("tag") if isinstance(written, dict) else None
    for member in map(bare, union.types):
        if not isinstance(member, inspect.NoneType) and getattr(member, "tag", None) == tag:
            return member
    raise LookupError(f"nothing has the released tag {tag!r}")
