"""What every package needs and none owns: the write lock, secret links, and forms sent twice."""
