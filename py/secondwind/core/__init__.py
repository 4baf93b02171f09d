"""What every game is built on: frozen records, characters, tables, moves and events."""
