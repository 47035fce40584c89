"""Running other people's programs, which may crash, hang or flood."""
