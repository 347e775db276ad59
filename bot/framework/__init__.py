"""What features and front ends share: declarations, the dispatcher, and replies."""
