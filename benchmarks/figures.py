from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str = ""
    limit: float | None = None

    @property
    def holds(self) -> bool:
        return self.limit is None or self.value <= self.limit

    def __str__(self) -> str:
        line = f"{self.what}: {round(self.value, 2):g} {self.unit}".rstrip()
        if self.limit is None:
            return line
        return f"{line} ({'within' if self.holds else 'MISSES'} {self.limit:g})"
