"""Coats of arms as pictures, and the dialog that changes one."""
