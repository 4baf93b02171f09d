"""The screens of a shared table."""
