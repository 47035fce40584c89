"""What every layer may use: errors, translation, limits, resources and small helpers."""
