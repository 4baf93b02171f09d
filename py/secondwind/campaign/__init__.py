"""What a campaign has in any game: its table, chronicle and coats of arms."""
