"""The lobby's own style sheet, on top of the application's."""

from string import Template

from qtgames.ui.toolkit.theme import theme

_SHEET = Template("""
QFrame#new { background: $raised; border: 1px solid $border; border-radius: 12px; }
QFrame#new QScrollArea, QFrame#new QScrollArea > QWidget, QWidget#options {
    background: transparent;
}
QFrame#new QToolButton#card { background: transparent; border-color: transparent; }
QFrame#new QToolButton#card:hover { background: $hover; }
QFrame#new QToolButton#card:checked { background: $selected; border-color: $accent; }
QFrame#new QToolButton#card:focus { border-color: $text; }
QFrame#invitation { background: $notice; border: 1px solid $notice_border; border-radius: 10px; }
QLabel#welcome { color: $accent; }
""")


def style_sheet() -> str:
    return _SHEET.substitute(theme().colours._asdict())
