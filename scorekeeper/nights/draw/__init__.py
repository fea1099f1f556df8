"""Who sits where. Pure and seeded, with no Django.

What is seated is a side: a player, or a pair in a team game. Sides are numbers here.
"""
