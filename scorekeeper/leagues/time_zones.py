from functools import cache
from zoneinfo import available_timezones


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})
