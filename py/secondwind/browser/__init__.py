"""The only package that touches JavaScript: events in, HTML out, and the app's ports."""
