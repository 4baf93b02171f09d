"""What a user can do at a shared table."""
