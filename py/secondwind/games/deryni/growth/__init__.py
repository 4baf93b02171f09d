"""What a character gains and loses in play: Experience Points, gains and years."""
