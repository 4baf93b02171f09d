"""A package, so that the browser closes after its last test here: see `browser` in conftest.py."""
