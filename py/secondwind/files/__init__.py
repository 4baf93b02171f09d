"""Documents in and out: JSON files, stored records, links and the stat block."""
