"""Fragments for facilities, storages, queues and tables."""
from builder import Builder, Context
from model import Entity

FACILITY_STATES = ("U", "NU", "I", "NI", "FV", "FNV")
STORAGE_STATES = ("SE", "SNE", "SF", "SNF", "SV", "SNV")


def use_facility(builder: Builder, context: Context, verb: str, mode: str = "") -> None:
    if "Fac" in context.holds:
        return builder.advance()
    facility = builder.address("Fac")
    builder.model.block(verb, facility, mode)
    builder.body(context.inside("Fac"))
    builder.model.block("RELEASE" if verb == "SEIZE" else "RETURN", facility)


def seize(builder: Builder, context: Context) -> None:
    use_facility(builder, context, "SEIZE")


def preempt(builder: Builder, context: Context) -> None:
    use_facility(builder, context, "PREEMPT", builder.model.maybe("PR"))


def two_facilities(builder: Builder, context: Context) -> None:
    """Holds one facility more, so that a transaction can be preempted at two."""
    model, facility = builder.model, builder.model.entity("Fac")
    if "Fac" in context.holds:
        return builder.advance()
    model.block("PREEMPT", facility, model.maybe("PR"))
    preempt(builder, context.inside("outer facility"))
    model.block("RETURN", facility)


def outage(builder: Builder, context: Context) -> None:
    model, facility = builder.model, builder.shared("Fac")

    def chore() -> None:
        model.block("FUNAVAIL", facility, model.maybe("CO"), "", "", model.maybe("CO"), "",
                    model.maybe("CO"))
        builder.advance()
        model.block("FAVAIL", facility)

    builder.chores.append(chore)
    seize(builder, context)


def way_out(builder: Builder, contended: Entity | None, residual: Entity) -> str:
    """A segment for a transaction that is sent away, and may still contend for a facility."""
    model = builder.model
    with model.segment():
        label = model.here()
        if model.chance():
            model.block("ADVANCE", residual.sna("P"))
        if contended:
            model.block("RELEASE", contended)
        model.block("TERMINATE")
    return label


def eviction(builder: Builder, context: Context) -> None:
    """A facility whose users PREEMPT and FUNAVAIL send elsewhere, so they hold nothing else."""
    if context.holds:
        return builder.advance()
    model = builder.model
    facility, residual = model.entity("Fac"), model.parameter()

    def use(verb: str, *operands: object) -> None:
        model.block("ASSIGN", residual, 1)
        model.block(verb, facility, *operands)
        builder.advance()
        model.block("RETURN", facility)

    def preemptor() -> None:
        remove = model.maybe("RE")
        use("PREEMPT", model.maybe("PR"), way_out(builder, None if remove else facility, residual),
            model.maybe(residual), remove)

    def breakdown() -> None:
        owner, preempted, waiting = (model.pick("", "CO", "RE") for _ in range(3))
        stays, leaves = way_out(builder, facility, residual), way_out(builder, None, residual)
        model.block("FUNAVAIL", facility, owner, stays if owner == "RE" else model.maybe(stays),
                    model.maybe(residual), preempted,
                    leaves if preempted == "RE" else model.maybe(stays),
                    waiting, leaves if waiting == "RE" else "")
        builder.advance()
        model.block("FAVAIL", facility)

    use("SEIZE")
    builder.chores += model.pick([preemptor], [breakdown], [preemptor, breakdown])


def new_storage(builder: Builder) -> Entity:
    model = builder.model
    label, entity = model.labelled_entity("Store")
    capacity = model.between(2, 5)
    model.define(label, "STORAGE", capacity)
    model.allow_redefinition(label, "STORAGE", capacity + model.between(1, 3))
    builder.values.states += map(entity.sna, "R S SA SC SE SF SM SR ST SV".split())
    return entity


def shared_storage(builder: Builder) -> Entity:
    return builder.shared("Store", lambda: new_storage(builder))


def storage(builder: Builder, context: Context) -> None:
    if "Store" in context.holds:
        return builder.advance()
    model = builder.model
    operand = builder.address("Store", lambda: new_storage(builder))
    units = model.pick("", "", "2", "(XN1@3)")
    model.block("ENTER", operand, units)
    builder.body(context.inside("Store"))
    model.block("LEAVE", operand, units)


def closure(builder: Builder, context: Context) -> None:
    entity = shared_storage(builder)

    def chore() -> None:
        builder.model.block("SUNAVAIL", entity)
        builder.advance()
        builder.model.block("SAVAIL", entity)

    builder.chores.append(chore)
    storage(builder, context)


def queue(builder: Builder, context: Context) -> None:
    model = builder.model
    operand, units = builder.address("Line"), model.pick("", "", "", "2", "(1+XN1@3)")
    if model.chance(0.3):
        model.define(model.labelled_entity("Tab")[0], "QTABLE", builder.shared("Line"), 0, 2, 6)
    model.block("QUEUE", operand, units)
    builder.body(context.inside("Line"))
    model.block("DEPART", operand, units)


def waiting_line(builder: Builder, context: Context) -> None:
    """The commonest idiom: a queue around the wait for a facility."""
    if "Fac" in context.holds:
        return builder.advance()
    model = builder.model
    line, facility = builder.address("Line"), builder.address("Fac")
    model.block("QUEUE", line)
    model.block("SEIZE", facility)
    model.block("DEPART", line)
    builder.body(context.inside("Fac"))
    model.block("RELEASE", facility)


def table(builder: Builder, context: Context) -> None:
    model, values = builder.model, builder.values
    label, entity = model.labelled_entity("Tab")
    model.define(label, "TABLE", model.pick("M1", values.number()), 1, model.pick(2, 0.5, 10), 8)
    model.allow_redefinition(label, "TABLE", values.number(), 0, 5, 4)
    model.block("TABULATE", entity, model.maybe(values.count(1, 3)))
    builder.observe(entity.sna(model.pick("TB", "TC", "TD")))


def first_free(builder: Builder, context: Context) -> None:
    """TRANSFER BOTH or ALL over equally long branches, each of which can refuse."""
    if context.holds & {"Fac", "Store"}:
        return builder.advance()
    model = builder.model
    labels = [model.label() for _ in range(model.between(2, 3))]
    if len(labels) == 2 and model.chance(0.7):
        model.block("TRANSFER", "BOTH", model.maybe(labels[0]), labels[1])
    else:
        model.block("TRANSFER", "ALL", labels[0], labels[-1], 4)
    with builder.skipped() as end:
        for label in labels:
            take, give = model.pick(("SEIZE", "RELEASE"), ("SEIZE", "RELEASE"), ("ENTER", "LEAVE"),
                                    ("GATE NU", "GATE NI"))
            entity = shared_storage(builder) if take == "ENTER" else builder.shared("Fac")
            model.place(label)
            model.block(take, entity)
            builder.advance()
            model.block(give, entity)
            model.block("TRANSFER", "", end)


def gate(builder: Builder, context: Context) -> None:
    model = builder.model
    if model.chance():
        entity, states, usual = builder.shared("Fac"), FACILITY_STATES, ("NU", "NI", "FV")
        use = seize
    else:
        entity, states, usual = shared_storage(builder), STORAGE_STATES, ("SNF", "SE", "SV")
        use = storage
    with builder.skipped() as skip:
        if context.holds or model.chance():
            model.block(f"GATE {model.pick(*states)}", entity, skip)
        else:
            model.block(f"GATE {model.pick(*usual)}", entity)
        use(builder, context)


FRAGMENTS = (seize, preempt, two_facilities, outage, eviction, storage, closure, queue,
             waiting_line, table, first_free, gate)
