"""How a phone and the table come to agree: pure functions, which know of no storage, key or carrier."""
