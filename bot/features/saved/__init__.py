"""/macro, /creature and /party."""
