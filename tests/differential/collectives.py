"""Fragments for families, user chains and groups."""
from builder import Builder, Context


def fork(builder: Builder, context: Context) -> None:
    """Copies that go their own way and end."""
    model = builder.model
    with model.segment():
        entry = model.here()
        builder.body(Context(context.depth + 1))
        model.block("TERMINATE")
    model.block("SPLIT", builder.values.count(1, 2), entry,
                model.pick("", model.parameter(), builder.key()))


def assemble(builder: Builder, context: Context) -> None:
    """Any member may be the survivor, so none may hold anything."""
    if context.holds:
        return builder.advance()
    model, copies = builder.model, builder.model.between(1, 2)
    model.block("SPLIT", copies, "", model.maybe(model.parameter()))
    builder.body(context.inside("relatives"))
    if model.chance():
        model.block("GATHER", copies + 1)
        builder.advance()
    model.block("ASSEMBLE", copies + 1)


def match(builder: Builder, context: Context) -> None:
    model = builder.model
    parent, copy = model.label(), model.label()
    with model.segment():
        entry = model.here()
        builder.advance()
        if model.chance():
            with builder.optional_exit() as alternative:
                model.block("GATE NM" if alternative and model.chance() else "GATE M",
                            parent, alternative)
        if model.chance(0.3):
            builder.observe(f"MB${parent}")
        model.place(copy)
        model.block("MATCH", parent)
        model.block("TERMINATE")
    model.block("SPLIT", 1, entry)
    builder.body(context.inside("relatives"))
    model.place(parent)
    model.block("MATCH", copy)


def adopt(builder: Builder, context: Context) -> None:
    if context.holds:
        return builder.advance()
    builder.model.block("ADOPT", builder.values.count(1, 2))
    builder.model.block(builder.model.pick("GATHER", "GATHER", "ASSEMBLE"), 2)


def ordering(builder: Builder) -> str:
    order = builder.model.pick("FIFO", "FIFO", "LIFO", "PR", "M1", "P", "P")
    return builder.key().sna("P") if order == "P" else order


def chain_server(builder: Builder, context: Context) -> None:
    """The link indicator lets one transaction through at a time."""
    model = builder.model
    chain, work = model.entity("Chain"), model.label()
    model.block("LINK", chain, ordering(builder), work)
    model.place(work)
    builder.body(context.inside("turn"))
    model.block("UNLINK", chain, work, 1, model.pick("", "", "BACK"))


def unlink(builder: Builder, chain: object, destination: str) -> None:
    model, values = builder.model, builder.values
    verb, tested, reference = "UNLINK", "", ""
    form = model.between(0, 4)
    if form == 1:
        tested = "BACK"
    elif form == 2:
        label, variable = model.labelled_entity("Var")
        model.define(label, "BVARIABLE", f"(M1>{values.constant()})|({values.number(1)}>3)")
        tested = variable.sna("BV")
    elif form == 3:
        tested = str(builder.key())
    elif form == 4:
        verb = model.pick("UNLINK", f"UNLINK {values.relation()}")
        tested, reference = str(builder.key()), values.number(1)
    with builder.optional_exit() as alternative:
        model.block(verb, chain, destination, model.pick("", "ALL", values.count(1, 3)),
                    tested, reference, alternative)


def chain_buffer(builder: Builder, context: Context) -> None:
    """Transactions wait on a chain until a chore takes them off."""
    model = builder.model
    chain, way_on = model.entity("Chain"), model.label()
    builder.values.states += map(chain.sna, "CA CC CH CM CT".split())
    model.block("LINK", chain, ordering(builder), model.pick("", "", way_on))
    model.place(way_on)
    builder.advance()

    def chore() -> None:
        unlink(builder, chain, way_on)
        model.block("UNLINK", chain, way_on, model.between(1, 3))

    builder.chores.append(chore)


def group_scan(builder: Builder, group: object) -> None:
    """One ALTER, REMOVE or SCAN over the members of a group."""
    model, values = builder.model, builder.values
    operator = model.pick("", "", "MIN", "MAX", values.relation(), values.relation())
    tested = model.pick("PR", str(builder.key())) if operator or model.chance() else ""
    reference = values.number(1) if tested and operator not in ("MIN", "MAX") else ""
    limit, attribute = model.pick("ALL", values.count(1, 2)), model.pick("PR", str(builder.key()))
    verb = model.pick("ALTER", "REMOVE", "SCAN")
    operands = {
        "ALTER": (limit, attribute, values.priority() if attribute == "PR" else values.storable(),
                  tested, reference),
        "REMOVE": (limit, "", tested, reference),
        "SCAN": (tested, reference, attribute, builder.key())}
    with builder.optional_exit() as alternative:
        model.block(f"{verb} {operator}", group, *operands[verb], alternative)


def transaction_group(builder: Builder, context: Context) -> None:
    model, group = builder.model, builder.address("Crew")
    model.block("JOIN", group)
    builder.body(context.inside())
    for _ in range(model.between(1, 2)):
        group_scan(builder, builder.shared("Crew"))
    with builder.skipped() as outsider:
        model.block("EXAMINE", group, "", outsider)
        builder.advance()
    if model.chance():
        with builder.optional_exit() as alternative:
            model.block("REMOVE", group, "", "", "", "", alternative)


def numeric_group(builder: Builder, context: Context) -> None:
    model, values, group = builder.model, builder.values, builder.address("Codes")
    model.block("JOIN", group, model.pick(values.whole(0, 6), f"({values.whole(0, 6)}/2)"))
    with builder.skipped() as absent:
        model.block("EXAMINE", group, values.whole(0, 6), absent)
        with builder.optional_exit() as alternative:
            model.block("REMOVE", group, "", values.whole(0, 6), "", "", alternative)


FRAGMENTS = (fork, assemble, match, adopt, chain_server, chain_buffer, transaction_group,
             numeric_group)
