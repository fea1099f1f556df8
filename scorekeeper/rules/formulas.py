"""Whole-number formulas that a table writes to score a hand."""

import ast
import operator
import re
from collections.abc import Mapping
from functools import lru_cache

from simpleeval import SimpleEval

from . import values
from .errors import InvalidError
from .i18n import gettext as _

LONGEST_FORMULA = 200
VARIABLES = ("bid", "tricks", "off", "cards", "players", "top")

_FUNCTIONS = {"min": min, "max": max, "abs": abs}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SYNTAX = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.And, ast.Or, *_OPERATORS)
_SIGNS = str.maketrans({"×": "*", "÷": "//", "−": "-", "–": "-", "≠": "!=", "≤": "<=", "≥": ">="})
_LONE_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")
# A phone's keyboard hides the times sign.
_LETTER_FOR_TIMES = re.compile(r"(?<=[\w)] )x(?= [\w(-])")


class Formula:
    """A checked formula. Get one from `formula`, which remembers them.

    It may be typed with the signs of school arithmetic. Its `source` has Python's.

    >>> formula("5 if bid = 0 else tricks ÷ 2").source
    '5 if bid == 0 else tricks // 2'
    """

    def __init__(self, source: str) -> None:
        plain = _LONE_EQUALS.sub("==", _LETTER_FOR_TIMES.sub("*", source.translate(_SIGNS)))
        self.source = values.text(plain, "scoring", LONGEST_FORMULA)
        try:
            self._tree = ast.parse(self.source, mode="eval").body
        except (SyntaxError, ValueError):
            problem = _("“%(formula)s” can't be read. Write a formula such as 10 + tricks.")
            raise InvalidError(problem % {"formula": source}, field="scoring") from None
        self.variables = tuple(sorted(_variables(self._tree)))

    def evaluator(self) -> "Evaluator":
        return Evaluator(self.source, self._tree, self.variables)

    def to_json(self) -> object:
        """Return the formula parsed, for `static/rules/formulas.js`.

        >>> formula("10 + abs(bid)").to_json()
        ['Add', '10', ['abs', 'bid']]
        """
        return _parsed(self._tree)


class Evaluator:
    """Works one formula out for many cases. Not to be shared between threads."""

    def __init__(self, source: str, tree: ast.expr, variables: tuple[str, ...]) -> None:
        self._source, self._tree, self._variables = source, tree, variables
        self._engine = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS)
        self._known: dict[tuple[int, ...], int] = {}

    def __call__(self, case: Mapping[str, int]) -> int:
        key = tuple(case[name] for name in self._variables)
        if key not in self._known:
            self._engine.names = case
            self._known[key] = int(self._engine.eval(self._source, previously_parsed=self._tree))
        return self._known[key]


@lru_cache(maxsize=256)
def formula(source: str) -> Formula:
    """Parse a formula, or say what in it isn't allowed.

    >>> formula("10 + tricks * tricks").evaluator()({"tricks": 3})
    19
    """
    return Formula(source)


def _variables(node: ast.AST) -> set[str]:
    """Return the variables in a formula, refusing everything that it may not hold."""
    match node:
        case ast.Name(id=name) if name in VARIABLES:
            return {name}
        case ast.Constant(value=value) if type(value) is int:
            return set()
        case ast.Call(func=ast.Name(id="abs"), args=[argument], keywords=[]):
            return _variables(argument)
        case ast.Call(func=ast.Name(id="min" | "max"), args=[_, _, *_], keywords=[]):
            return set().union(*map(_variables, node.args))
        case _ if isinstance(node, _SYNTAX):
            return set().union(*map(_variables, ast.iter_child_nodes(node)))
        case ast.Name(id=name):
            problem = _("A formula doesn't know “%(name)s”. Use: %(known)s.")
            raise InvalidError(
                problem % {"name": name, "known": ", ".join(VARIABLES)}, field="scoring"
            )
    problem = _(
        "A formula can hold only whole numbers, + - * //, comparisons, and, or, "
        "a if c else b, min(a, b), max(a, b) and abs(a)."
    )
    raise InvalidError(problem, field="scoring")


def _parsed(node: ast.AST) -> object:
    parts: list[ast.AST]
    match node:
        case ast.BinOp(left, op, right):
            parts = [op, left, right]
        case ast.UnaryOp(op, operand):
            parts = [op, operand]
        case ast.BoolOp(op, operands):
            parts = [op, *operands]
        case ast.IfExp(test, if_so, if_not):
            return ["If", *map(_parsed, (test, if_so, if_not))]
        case ast.Compare(first, ops, rest):
            pairs = zip(ops, (first, *rest), rest, strict=False)
            return ["And", *([_parsed(part) for part in pair] for pair in pairs)]
        case ast.Call(function, arguments):
            parts = [function, *arguments]
        case _:
            return ast.unparse(node) or type(node).__name__
    return [_parsed(part) for part in parts]
