"""The screens that are about the whole app: the roster, imports, links and the user's data."""
