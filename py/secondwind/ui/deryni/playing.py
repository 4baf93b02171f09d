from secondwind.ui.games.deryni.playing import KINDS as KINDS
from secondwind.ui.games.deryni.playing import PlayDialog as PlayDialog
