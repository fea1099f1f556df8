"""Stored games: their entries, who may do what, and the table's pages and API."""
