"""Leagues, their members and their players. Every account has a private league of its own."""
