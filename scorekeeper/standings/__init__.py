"""Tables, ratings and statistics. All of it is derived from games, and can be rebuilt."""
