"""The public rules pages, and the rules that a table has saved under a name."""
