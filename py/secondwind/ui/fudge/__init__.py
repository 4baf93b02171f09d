"""The views of plain Fudge, a folder for each mechanic."""
