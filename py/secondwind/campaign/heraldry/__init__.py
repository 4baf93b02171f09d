"""Coats of arms: what one may bear, its blazon, and the coat that an id suggests."""
