"""Importing files from another device, and merging them with what is here."""
