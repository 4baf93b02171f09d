"""What a character gains in play, in any game: points that the GM awards, and the steps that they buy."""
