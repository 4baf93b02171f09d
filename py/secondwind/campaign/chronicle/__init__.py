"""The party's story: what is kept of each move, and how it is told."""
