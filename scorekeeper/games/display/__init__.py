"""Turns a sheet into what templates draw."""
