from secondwind.ui.games.deryni.descriptions import described as described
