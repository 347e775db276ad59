"""Who wins a fight: from two typed sides to the odds, which are exact or simulated."""
