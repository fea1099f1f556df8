"""Games played at random, slips and all, for property tests."""

from hypothesis import strategies as st

from scorekeeper.rules.ladder import LADDERS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import SCORINGS
from tests.support.entries import adjust, bid, entry, tricks, whole

rules = st.fixed_dictionaries(
    {"preset": st.sampled_from(list(PRESETS)), "top": st.integers(1, 4)},
    optional={
        "ladder": st.sampled_from(LADDERS) | st.lists(st.integers(1, 4), min_size=1, max_size=4),
        "hook": st.booleans(),
        "scoring": st.sampled_from(list(SCORINGS)),
        "blind_rounds": st.lists(st.sampled_from(["blind", "double-blind"]), max_size=2),
        "all_bonus": st.integers(-5, 20),
        "none_bonus": st.integers(-5, 20),
        "lowest_wins": st.booleans(),
    },
)
names = st.integers(2, 7).map(lambda count: [f"Player {number}" for number in range(count)])


def next_play(sheet, random):
    """Return a legal bid or result for whoever's turn it is."""
    turn, hand = sheet.turn, sheet.current
    if turn.phase == "bids":
        bids = [count for count in range(hand.cards + 1) if count not in turn.forbidden]
        return bid(turn.hand, turn.seat, random.choice(bids))
    left = max(hand.tricks_left, 0)
    return tricks(
        turn.hand, turn.seat, left if len(hand.to_count) == 1 else random.randint(0, left)
    )


def any_entry(sheet, random):
    """Return something that a table might try. It may well be refused."""
    if sheet.turn and random.random() < 0.7:
        return next_play(sheet, random)
    seats = range(len(sheet.seats))
    hand = random.choice(sheet.hands[: sheet.reached + 1])
    seat, number = random.choice(seats), hand.number
    flags = {"correct": random.random() < 0.7, "force": random.random() < 0.5}
    counts = [random.randint(0, hand.cards) if s in hand.order else None for s in seats]
    options = [
        bid(number, seat, random.randint(0, hand.cards), **flags),
        tricks(number, seat, random.choice([0, 1, "missed"]), **flags),
        whole(number, counts, [count and 1 for count in counts], **flags),
        adjust(number, seat, random.randint(-9, 9)),
        entry("trump", hand=number, value="clubs", **flags),
        entry("deal", hand=number, dealer=seat, **flags),
        entry("deal", hand=number, cards=random.randint(1, 5), **flags),
        entry("deal", hand=number, out=random.choice([[], [seat]]), **flags),
        entry(
            "join", hand=number, name=f"Late {random.randint(1, 3)}", after=seat, points=5, **flags
        ),
        entry("leave", hand=number, seat=seat, **flags),
        entry("return", hand=number, seat=seat, **flags),
    ]
    endings = [entry("end"), entry("result", totals=list(seats), **flags)]
    return random.choice(endings if random.random() < 0.03 else options)
