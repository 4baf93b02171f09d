"""Building a Fudge character: the choices, and the traits that follow from them."""
