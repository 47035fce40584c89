"""What every window is made of: widgets, dialogs, jobs, icons and the theme."""
