"""What commands and front ends share: declarations, requests, replies."""
