"""The game itself, with no Django.

A game is its rules, its seats and a list of entries. The sheet is a pure function of those:

>>> from uuid import uuid4
>>> from scorekeeper.rules.entries import Bid
>>> from scorekeeper.rules.log import Log
>>> from scorekeeper.rules.start import new_sheet
>>> log = Log(new_sheet(["Alice", "Ben"], {"preset": "oh-hell", "top": 3}, first_dealer=1))
>>> _ = log.enter(Bid(id=uuid4(), hand=1, seat=0, value=2))
>>> log.sheet.turn
Turn(hand=1, phase='bids', seat=1, forbidden=(1,))
"""
