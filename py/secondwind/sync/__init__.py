"""One table on several devices. Nothing here is loaded for someone who plays alone."""
