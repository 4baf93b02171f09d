from functools import partial

from secondwind.ui.fudge import descriptions

described = partial(descriptions.described, game="deryni")
