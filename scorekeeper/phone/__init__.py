"""What a phone keeps, so that games begin and are played with no signal and no account."""
