"""The kinds of value that a setting can have. Each reads a value, and gives its JSON Schema."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from keyword import iskeyword
from typing import Any

from . import values
from .phrases import figure

Schema = dict[str, Any]
# The settings that were read before this one, and the number of `players`.
SoFar = Mapping[str, Any]


class Kind:
    def read(self, value: object, field: str, so_far: SoFar) -> Any:
        """Check a value from outside, and return it as a game holds it."""
        raise NotImplementedError

    def schema(self) -> Schema:
        raise NotImplementedError

    def trust(self, stored: Any) -> Any:
        """Return a stored value as a game holds it, unchecked."""
        return stored


class Flag(Kind):
    def read(self, value: object, field: str, so_far: SoFar) -> bool:
        return values.flag(value, field)

    def schema(self) -> Schema:
        return {"type": "boolean"}


@dataclass
class Number(Kind):
    """`say` writes it in a sentence."""

    least: int
    most: int
    say: Callable[[int], str] = figure

    def read(self, value: object, field: str, so_far: SoFar) -> int:
        return values.whole(value, field, self.least, self.most)

    def schema(self) -> Schema:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@dataclass
class Text(Kind):
    longest: int

    def read(self, value: object, field: str, so_far: SoFar) -> str:
        return values.text(value, field, self.longest)

    def schema(self) -> Schema:
        return {"type": "string"}


@dataclass
class Word(Kind):
    """One of some words. As a mapping, they come with their labels."""

    words: Iterable[str]

    def read(self, value: object, field: str, so_far: SoFar) -> str:
        return values.one_of(value, field, list(self.words))

    def schema(self) -> Schema:
        return {"type": "string", "enum": list(self.words)}


@dataclass
class ListOf(Kind):
    item: Kind
    least: int
    most: int

    def read(self, value: object, field: str, so_far: SoFar) -> tuple[Any, ...]:
        given = values.items(value, field, self.least, self.most)
        return tuple(self.item.read(item, field, so_far) for item in given)

    def schema(self) -> Schema:
        return {"type": "array", "items": self.item.schema()}

    def trust(self, stored: Any) -> tuple[Any, ...]:
        return tuple(map(self.item.trust, stored))


@dataclass
class WordOr(Kind):
    word: Word
    other: Kind

    def read(self, value: object, field: str, so_far: SoFar) -> Any:
        return (self.word if isinstance(value, str) else self.other).read(value, field, so_far)

    def schema(self) -> Schema:
        return {"anyOf": [self.word.schema(), self.other.schema()]}

    def trust(self, stored: Any) -> Any:
        return stored if isinstance(stored, str) else self.other.trust(stored)


@dataclass
class Maybe(Kind):
    """A value, or null where the table doesn't play the rule."""

    kind: Kind

    def read(self, value: object, field: str, so_far: SoFar) -> Any:
        return None if value is None else self.kind.read(value, field, so_far)

    def schema(self) -> Schema:
        given = self.kind.schema()
        return {"anyOf": [*given.get("anyOf", [given]), {"type": "null"}]}

    def trust(self, stored: Any) -> Any:
        return None if stored is None else self.kind.trust(stored)


@dataclass
class Part:
    """One value of a `Record`. It is required unless it has a `default`, or can be null."""

    kind: Kind
    label: str = ""
    default: object = None

    @property
    def required(self) -> bool:
        return self.default is None and not isinstance(self.kind, Maybe)


class Record(Kind):
    def __init__(self, make: Callable[..., Any], /, **parts: Part) -> None:
        self.make, self.parts = make, parts

    def read(self, value: object, field: str, so_far: SoFar) -> Any:
        given = values.record(value, field, self.parts)
        return self.make(
            *(
                part.kind.read(given.get(name, part.default), f"{field}.{name}", so_far)
                for name, part in self.parts.items()
            )
        )

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {name: part.kind.schema() for name, part in self.parts.items()},
            "required": [name for name, part in self.parts.items() if part.required],
        }

    def trust(self, stored: Any) -> Any:
        return self.make(**{f"{n}_" if iskeyword(n) else n: value for n, value in stored.items()})


class Pairs(tuple[tuple[str, Any], ...]):
    """A mapping that can't change, as all of a game's rules must be."""

    __slots__ = ()

    def _asdict(self) -> dict[str, Any]:
        return dict(self)


@dataclass
class ByWord(Kind):
    """A value for each of some words. Null is none of them."""

    words: Iterable[str]
    kind: Kind

    def read(self, value: object, field: str, so_far: SoFar) -> Pairs:
        given = values.record({} if value is None else value, field, list(self.words))
        return self.trust({w: self.kind.read(v, f"{field}.{w}", so_far) for w, v in given.items()})

    def schema(self) -> Schema:
        return {"type": "object", "properties": dict.fromkeys(self.words, self.kind.schema())}

    def trust(self, stored: Any) -> Pairs:
        return Pairs((word, stored[word]) for word in self.words if word in stored)


@dataclass
class Special(Kind):
    """A value that looks like `kind`, and has a `reader` of its own."""

    kind: Kind
    reader: Callable[[object, str, SoFar], Any]

    def read(self, value: object, field: str, so_far: SoFar) -> Any:
        return self.reader(value, field, so_far)

    def schema(self) -> Schema:
        return self.kind.schema()

    def trust(self, stored: Any) -> Any:
        return self.kind.trust(stored)
