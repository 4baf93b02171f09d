"""The three kinds of attack, and the stunts that their degrees can buy."""
