"""From a reading to stored games, and back out again."""
