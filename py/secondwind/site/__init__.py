"""Building, serving and the command line. Never shipped to the browser; no name here is public."""
