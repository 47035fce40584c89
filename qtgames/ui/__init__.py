"""All of Qt. The windows reach sessions and the network only through ``client``.

Never start a nested event loop (``exec``, ``processEvents``) here: under a coroutine it hangs the
network tasks for good. Open a dialog with ``dialogs.shown`` instead.
"""

from qtgames.common.i18n import _


def missing_libraries() -> str:
    """Why Qt cannot start, if it is for want of system libraries. This needs no Qt itself."""
    from qtgames.common.system_libraries import install_command

    if command := install_command():
        return _("Qt needs more system libraries. Install them with: {command}").format(
            command=f"sudo {command}"
        )
    return ""
