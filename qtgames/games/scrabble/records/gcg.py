"""GCG, the record format of Scrabble programs and tournaments."""

from qtgames.common.i18n import _
from qtgames.games.record import Format
from qtgames.games.scrabble.records.gcg_reading import read
from qtgames.games.scrabble.records.gcg_writing import write, write_record

FORMAT = Format(_("Scrabble record"), read, write, write_record=write_record)
