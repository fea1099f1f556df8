"""Club nights and tournaments: rounds of ordinary league games, with one leaderboard."""
