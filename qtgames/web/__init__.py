"""The face for browsers. This computer runs an ordinary membership for each, and the page draws it.

Nothing here is imported until someone invites a browser.
"""
