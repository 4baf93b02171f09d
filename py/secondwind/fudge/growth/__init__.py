"""What a character gains in play: Experience Points, and the steps that they buy."""
