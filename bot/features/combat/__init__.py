"""/kill, /damage and /encounter."""
