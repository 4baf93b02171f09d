"""What the devices at a shared table send each other, and the bytes, links and files that carry it."""
