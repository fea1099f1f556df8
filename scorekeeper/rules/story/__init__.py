"""What a sheet says beyond its totals: who is likely to win, what they need, and how it went."""
