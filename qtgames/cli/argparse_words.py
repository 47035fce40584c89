"""What ``argparse`` says by itself. Python comes with no translation of it."""

import argparse

from qtgames.common.i18n import _


def translate_argparse() -> None:
    """It looks each sentence up through its own ``_``. One that is not here stays English."""
    words = {
        "usage: ": _("usage:") + " ",
        "options": _("options"),
        "positional arguments": _("positional arguments"),
        "show this help message and exit": _("show this help message and exit"),
        "expected one argument": _("expected one argument"),
        "expected at least one argument": _("expected at least one argument"),
        "argument %(argument_name)s: %(message)s": _("argument {name}: {cause}").format(
            name="%(argument_name)s", cause="%(message)s"
        ),
        "unrecognized arguments: %s": _("unrecognized arguments: {text}").format(text="%s"),
        "not allowed with argument %s": _("not allowed with argument {name}").format(name="%s"),
        "ignored explicit argument %r": _("takes no value, but was given {text}").format(text="%r"),
        "the following arguments are required: %s": _(
            "the following arguments are required: {names}"
        ).format(names="%s"),
        "invalid choice: %(value)r (choose from %(choices)s)": _(
            "invalid choice: {text} (choose from {choices})"
        ).format(text="%(value)r", choices="%(choices)s"),
    }
    vars(argparse)["_"] = lambda english: str(words.get(english, english))
