"""A whole league as JSON. Every later version of the site must open every earlier `VERSION`."""

FORMAT = "scorekeeper-league"
VERSION = 1
