"""Players: they see only an observation, and never undo."""
