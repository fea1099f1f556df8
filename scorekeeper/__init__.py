"""Scorekeeper keeps the score of Oh Hell and its relatives."""
