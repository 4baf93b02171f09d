"""The lists that a GM may edit or paste, in any game. A game declares them as `CatalogueRules.LISTS`."""
