"""Taking in what comes from another device, and merging it with what is here."""
