"""How answers are worded and charted, for any front end."""
