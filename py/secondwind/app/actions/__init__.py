"""Everything that a user can do. Each public function is an action, known by its name.

An action takes the app and then plain arguments, which are read by their annotations. It saves at most
once, as its last act that can fail, so a refusal or an error changes nothing.
"""
