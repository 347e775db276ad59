"""/macro and /creature."""
