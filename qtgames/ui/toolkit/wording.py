"""Values in the words that the windows use for them."""

from PySide6.QtCore import QDate, QDateTime, QLocale

from qtgames.common.i18n import _

LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
THEME_NAMES = {"system": _("As the system"), "light": _("Light"), "dark": _("Dark")}


def level_name(level: str) -> str:
    return LEVEL_NAMES.get(level, level)


def duration(seconds: float) -> str:
    if seconds <= -1:
        return "\u2212" + duration(-seconds)
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def moment(at_ms: int) -> str:
    at = QDateTime.fromMSecsSinceEpoch(at_ms)
    days = at.date().daysTo(QDate.currentDate())
    if days == 0:
        return _("today {time}").format(time=at.toString("HH:mm"))
    if days == 1:
        return _("yesterday")
    return QLocale().toString(at.date(), "d MMM yyyy")
