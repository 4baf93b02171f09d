"""Play: fatigue, time and rolls."""
