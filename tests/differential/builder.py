"""Nests fragments of blocks into the path of a transaction.

A fragment has one way in and one way out, gives back whatever it takes, and jumps backwards only
under a counter of its own. So any nesting of fragments is a valid model that cannot loop for ever.
"""
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from model import Entity, Model
from values import Values

DEEPEST_NESTING = 2

# For each kind of entity that needs no definition, the SNA classes that read its state.
STATE_CLASSES = {
    "Fac": "F FC FI FR FT FV", "Line": "Q QA QC QM QT QX QZ", "Chain": "CA CC CH CM CT",
    "Switch": "LS", "Crew": "GT", "Codes": "GN", "Cell": ""}


@dataclass(frozen=True)
class Context:
    """What a transaction is in the middle of."""

    depth: int = 0
    holds: frozenset[str] = frozenset()  # kinds of entity, none of which it may claim again

    def inside(self, *kinds: str) -> "Context":
        return replace(self, depth=self.depth + 1, holds=self.holds.union(kinds))


Fragment = Callable[["Builder", Context], None]


class Builder:
    def __init__(self, model: Model, values: Values, fragments: list[Fragment]) -> None:
        self.model = model
        self.values = values
        self.fragments = fragments
        self.chores: list[Callable[[], None]] = []  # each becomes a periodic segment
        self._pools: dict[str, list[Entity]] = {}

    def pool(self, stem: str, create: Callable[[], Entity] | None = None) -> list[Entity]:
        """The few entities of one kind that fragments share, made when first asked for."""
        if stem not in self._pools:
            self._pools[stem] = [create() if create else self._create(stem)
                                 for _ in range(self.model.between(1, 3))]
        return self._pools[stem]

    def shared(self, stem: str, create: Callable[[], Entity] | None = None) -> Entity:
        return self.model.pick(*self.pool(stem, create))

    def _create(self, stem: str) -> Entity:
        entity = self.model.entity(stem)
        self.values.states += map(entity.sna, STATE_CLASSES[stem].split())
        if stem == "Cell":
            self.values.stored.append(entity.sna("X"))
        return entity

    def address(self, stem: str, create: Callable[[], Entity] | None = None) -> str:
        """An operand for one of a pool. It may go through a parameter, which is set here."""
        model, pool = self.model, self.pool(stem, create)
        if not (model.has("indirection") and model.chance()):
            return str(model.pick(*pool))
        parameter = model.parameter()
        model.block("ASSIGN", parameter, model.pick(*pool))
        with self.skipped() as skip:
            model.block("TEST E", self.values.whole(0, 1), 1, skip)
            model.block("ASSIGN", parameter, model.pick(*pool))
        return model.pick(parameter.sna("P"), f"*{parameter}")

    def key(self) -> Entity:
        """A parameter that every transaction sets on arrival."""
        if not self.values.parameters:
            self.values.parameters.append(self.model.parameter())
        return self.model.pick(*self.values.parameters)

    @contextmanager
    def skipped(self) -> Iterator[str]:
        """Yields the label of the block that follows those added meanwhile."""
        label = self.model.label()
        yield label
        self.model.place(label)

    @contextmanager
    def optional_exit(self) -> Iterator[str]:
        """Yields an alternate exit, or nothing, for one block. The block counts show its use."""
        if self.model.chance(0.3):
            yield ""
            return
        with self.skipped() as label:
            yield label
            self.model.block("ADVANCE", 0)

    def advance(self) -> None:
        self.model.block("ADVANCE", *self.values.delay())

    def observe(self, operand: object) -> None:
        """Makes a value show in the report."""
        self.model.block("SAVEVALUE", self.model.name("Seen") + self.model.pick("", "+"), operand)

    def body(self, context: Context) -> None:
        """The inside of a fragment: at least one block."""
        nests = context.depth <= DEEPEST_NESTING and self.model.chance(0.45)
        if nests:
            self.model.pick(*self.fragments)(self, context)
        if not nests or self.model.chance():
            self.advance()
