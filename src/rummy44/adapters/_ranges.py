"""The bounds that a fixed-size encoding needs, and that types alone do not give."""

from collections.abc import Mapping

from rummy44._base.errors import Rummy44Error, hint, quoted
from rummy44.engine._registration import registered
from rummy44.engine._rules import Rules

LONGEST = 10_000


class Ranges:
    """By ``verb.field``, the values of a number. By ``deal.field``, the places in a tuple."""

    def __init__(self, rules: Rules) -> None:
        self._game = type(rules).__name__
        self._declared = self._checked(getattr(rules, "adapter_ranges", {}))
        self._known: dict[str, range] = {}
        for _, ranges in reversed([*registered(type(rules), "adapter_ranges")]):
            self._known |= self._checked(ranges(rules))
        self._known |= self._declared
        self._asked: list[str] = []

    def _checked(self, given: object) -> Mapping[str, range]:
        if not isinstance(given, Mapping):
            raise Rummy44Error(
                f"{self._game}.adapter_ranges must be a mapping, not {quoted(given)}"
            )
        for key, values in given.items():
            if not isinstance(values, range) or values[LONGEST:]:
                raise Rummy44Error(
                    f"{self._game}.adapter_ranges[{quoted(key)}] must be a range of at most "
                    f"{LONGEST:,} numbers, not {quoted(values)}"
                )
        return given

    def get(self, key: str, usual: range) -> range:
        self._asked.append(key)
        return self._known.get(key, usual)

    def check_all_were_used(self) -> None:
        for key in self._declared:
            if key not in self._asked:
                advice = f"; {hint(key, dict.fromkeys(self._asked))}" if self._asked else ""
                raise Rummy44Error(
                    f"{self._game}.adapter_ranges has {quoted(key)}, which names neither a number "
                    f"in an action nor a fact of the deal{advice}"
                )
