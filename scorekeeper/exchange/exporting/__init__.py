"""Games and standings as CSV and xlsx."""
