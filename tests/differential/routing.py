"""Fragments that steer, reorder and hold up transactions."""
from builder import Builder, Context
from definitions import function
from model import Entity, statement


def branch(builder: Builder, context: Context) -> None:
    model, values = builder.model, builder.values
    with builder.skipped() as skip:
        form = model.between(0, 3)
        if form == 0:
            share = model.pick(".3", "0.75", "400", "0", f"({values.whole(0, 3)}/4)")
            model.block("TRANSFER", share, "", skip)
        elif form == 1:
            model.block("TRANSFER", "SIM", skip, usual := model.label())
            model.place(usual)
        else:
            model.block(f"TEST {values.relation()}", values.number(), values.number(1), skip)
        builder.body(context.inside())


def jump_table(builder: Builder, context: Context) -> None:
    """Reaches one of three consecutive TRANSFERs by a computed destination."""
    model, values = builder.model, builder.values
    entries, ways = ([model.label() for _ in range(3)] for _ in range(2))
    mode = model.pick("PICK", "P", "FN", "")
    if mode == "PICK":
        model.block("TRANSFER", mode, entries[0], entries[-1])
    elif mode == "P":
        parameter = model.parameter()
        model.block("ASSIGN", parameter, f"({entries[0]}+{values.whole(0, 1)})")
        model.block("TRANSFER", mode, parameter, model.maybe(1))
    elif mode == "FN":
        label, entity = model.labelled_entity("Fun")
        model.definitions.append(function(label, "RN2", "D", [".4", "1"], entries[:2]))
        model.block("TRANSFER", mode, entity, model.maybe(1))
    else:
        model.block("TRANSFER", "", f"({entries[0]}+{values.whole(0, 2)})")
    for entry, way in zip(entries, ways):
        model.place(entry)
        model.block("TRANSFER", "", way)
    for way in ways[:-1]:
        model.place(way)
        builder.body(context.inside())
    model.place(ways[-1])


def subroutine(builder: Builder, context: Context) -> None:
    model, caller = builder.model, builder.model.parameter()
    with model.segment():
        entry = model.here()
        builder.body(context.inside())
        model.block("TRANSFER", "P", caller, 1)
    for _ in range(model.between(1, 2)):
        model.block("TRANSFER", "SBR", entry, caller)


def loop(builder: Builder, context: Context) -> None:
    model, counter = builder.model, builder.model.parameter()
    model.block("ASSIGN", counter, builder.values.count(1, 3))
    top = model.here()
    builder.body(context.inside())
    model.block("LOOP", counter, top)


def priority(builder: Builder, context: Context) -> None:
    builder.model.block("PRIORITY", builder.values.priority(), builder.model.maybe("BU"))


def buffer(builder: Builder, context: Context) -> None:
    builder.model.block("BUFFER")


def switch(builder: Builder, context: Context) -> None:
    model, entity = builder.model, builder.shared("Switch")
    if model.chance(0.3):
        model.define("", "INITIAL", entity.sna("LS"), model.pick("", 0, 1))
    builder.chores.append(lambda: model.block("LOGIC I", entity))
    with builder.optional_exit() as alternative:
        model.block(f"GATE {model.pick('LS', 'LR')}", entity, alternative)
    if model.chance():
        model.block(f"LOGIC {model.pick(*'SRI')}", builder.address("Switch"))


def wait_for_value(builder: Builder, context: Context) -> None:
    """A refusing TEST of a counter that a chore keeps turning, and perhaps of more."""
    model = builder.model
    cell = model.entity("Cell")
    builder.chores.append(lambda: model.block("SAVEVALUE", f"{cell}+", 1))
    phase = f"({cell.sna('X')}@2)"
    if model.chance():
        phase = f"({phase}|({builder.values.number(1)}>3))"
    if model.has("variables") and model.chance():
        label, variable = model.labelled_entity("Var")
        model.define(label, "BVARIABLE", phase)
        phase = variable.sna("BV")
    model.block("TEST E", phase, 1)


def wait_for_clock(builder: Builder, context: Context) -> None:
    model = builder.model
    stamp = model.parameter() if model.chance() else None
    if stamp or model.chance():
        model.block("MARK", stamp or "")
    clock = stamp.sna("MP") if stamp else model.pick("M1", "M1", "C1", "AC1")
    model.block("TEST GE", clock, builder.values.constant())


def wait_for_room(builder: Builder, context: Context) -> None:
    """Limits how many are in one block. The limit may vary with the state of an entity."""
    model, inside = builder.model, Entity(builder.model.label())
    limit = str(model.between(1, 3))
    if builder.values.states and model.chance():
        limit = f"({limit}+{model.pick(*builder.values.states)}@2)"
    model.block("TEST L", inside.sna("W"), limit)
    model.place(str(inside))
    builder.advance()
    builder.values.states += [inside.sna("N"), inside.sna("W")]


def displace(builder: Builder, context: Context) -> None:
    """A transaction leaves its number in a savevalue for as long as it is safe to displace."""
    if context.holds:
        return builder.advance()
    model = builder.model
    victim, residual = Entity(model.name("Victim")), model.parameter()
    model.after_clear.append(statement("", "INITIAL", victim.sna("X"), 0))
    model.block("ASSIGN", residual, 0)
    model.block("SAVEVALUE", victim, "XN1")
    model.pick(builder.advance, builder.advance, lambda: switch(builder, context),
               lambda: model.block("LINK", model.entity("Chain"), "FIFO"))()
    model.block("SAVEVALUE", victim, 0)
    with model.segment():
        destination = model.here()
        builder.observe(residual.sna("P"))
        builder.advance()
        model.block("TERMINATE")

    def chore() -> None:
        with builder.optional_exit() as absent:
            model.block("DISPLACE", victim.sna("X"), destination, model.maybe(residual), absent)

    builder.chores.append(chore)


def execute(builder: Builder, context: Context) -> None:
    model, values = builder.model, builder.values
    with builder.skipped() as skip:
        with model.segment():
            target = model.here()
            model.block(*model.pick(
                ("SAVEVALUE", f"{builder.shared('Cell')}+", values.simple()),
                ("ADVANCE", *values.delay()), ("PRIORITY", values.priority()),
                ("TEST E", values.whole(0, 1), 0, skip)))
            model.block("TERMINATE")
        if model.has("indirection"):
            model.block("ASSIGN", parameter := model.parameter(), target)
            target = parameter.sna("P")
        model.block("EXECUTE", target)
        builder.advance()


def execute_refusal(builder: Builder, context: Context) -> None:
    if "Fac" in context.holds:
        return builder.advance()
    model, facility = builder.model, builder.shared("Fac")
    with model.segment():
        target = model.here()
        model.block("SEIZE", facility)
        model.block("RELEASE", facility)
        model.block("TERMINATE")
    model.block("EXECUTE", target)
    builder.advance()
    model.block("RELEASE", facility)


def trace(builder: Builder, context: Context) -> None:
    builder.model.block("TRACE")
    builder.advance()
    builder.model.block("UNTRACE")


FRAGMENTS = (branch, jump_table, subroutine, loop, priority, buffer, switch, wait_for_value,
             wait_for_clock, wait_for_room, displace, execute, execute_refusal, trace)
