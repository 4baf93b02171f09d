"""`secondwind table`: the site and a relay on one port, for a room with no internet. Needs the extra."""
