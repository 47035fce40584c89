"""The File, Settings and Help menus that every window shares, and the dialogs that they open."""
