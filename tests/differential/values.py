"""Random operands that are always safe to evaluate.

Every method returns the text of an operand, so anything compound comes in parentheses. Values stay
small: a product always has a constant factor, and what depends on stored values is reduced to a
remainder before it is stored again.
"""
from model import Entity, Model

RELATIONS = ("E", "NE", "L", "LE", "G", "GE")
COMPARISONS = ("<", "<=", ">", ">=", "=", "!=", "&", "|", "'G'", "'LE'", "'NE'", "'AND'", "'OR'")
REAL_VARIATES = ("Exponential({},0,3)", "Uniform({},0.5,5)", "Gamma({},0,1,2.5)",
                 "ABS(Normal({},3,1))", "Triangular({},0,6,2)", "Weibull({},0,3,2)")
WHOLE_VARIATES = ("DUniform({},0,5)", "Poisson({},2)", "Binomial({},6,0.4)", "Geometric({},0.4)")
MATHEMATICS = ("ABS({})", "INT({})", "SQR(ABS({}))", "LOG(1+ABS({}))", "ATN({})", "SIN({})",
               "COS({})", "EXP({}@3)", "TAN({}@2)")
STRINGS = ('"crate"', '"12 tons"', '"2.5"', '""', '"a ""b"" c"')
STRING_CALLS = ('Catenate({}@10,"x")', 'Copies("ab",1+ABS({})@3)', 'Word("1 two 3",1+ABS({})@4)',
                'Left("4567",ABS({})@5)', 'Uppercase(PolyCatenate("n",{}@7,"m"))')


class Values:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.parameters: list[Entity] = []  # every transaction sets these on arrival
        self.constants: list[str] = []  # positive EQUs
        self.delays: list[str] = []  # functions that give a time and need no transaction
        self.states: list[str] = []  # SNAs of entities, which a refused test can wait for
        self.stored: list[str] = []  # operands that may depend on what was stored before

    def stream(self) -> int:
        return self.model.pick(1, 1, 2, 3, 9)

    def constant(self) -> str:
        model = self.model
        if self.constants and model.chance(0.3):
            name = model.pick(*self.constants)
            return model.pick(name, name, f"(1+{name}@3)")
        if model.has("reals") and model.chance(0.4):
            return model.pick("0.5", "1.25", "2.7", "0.1", "3.0")
        return str(model.between(1, 6))

    def variate(self, real: bool) -> str:
        call = self.model.pick(*(REAL_VARIATES if real else WHOLE_VARIATES))
        return f"({call.format(self.stream())})"

    def simple(self) -> str:
        """A number that depends on no stored value and no parameter."""
        model = self.model
        choices = [self.constant(), model.pick("XN1", "XN1", "AC1", "C1", "M1", "PR", "A1", "TG1")]
        if model.has("draws"):
            choices.append(model.pick(f"RN{self.stream()}", self.variate(model.has("reals"))))
        if self.states and model.has("statistics"):
            choices += [model.pick(*self.states)] * 2
        return model.pick(*choices)

    def atom(self) -> str:
        if self.stored and self.model.chance():
            return self.model.pick(*self.stored)
        return self.simple()

    def number(self, depth: int = 2) -> str:
        model = self.model
        if depth == 0 or model.chance(0.4):
            return self.atom()
        left = self.number(depth - 1)
        form = model.between(0, 6 if model.has("reals") else 4)
        if form <= 1:
            return f"({left}{model.pick('+', '-')}{self.number(depth - 1)})"
        if form == 2:
            return f"({left}{model.pick(*COMPARISONS)}{self.number(depth - 1)})"
        if form == 3:
            return "({}{}{})".format(left, model.pick("#", "\\", "@"), model.between(2, 7))
        if form == 4:
            return f"(-{left})"
        if form == 5:
            return model.pick(f"({left}/{self.constant()})", f"(({left}@5)^2)")
        return f"({model.pick(*MATHEMATICS).format(left)})"

    def whole(self, low: int, high: int) -> str:
        """A whole number in the range, which varies from one evaluation to the next."""
        model, size = self.model, high - low + 1
        if model.has("draws") and model.chance():
            return f"(DUniform({self.stream()},{low},{high}))"
        source = model.pick("XN1", f"ABS({self.atom()}+XN1)")
        return f"({low}+{source}@{size})"

    def count(self, low: int, high: int) -> str:
        """Like whole, but often a constant."""
        return str(self.model.between(low, high)) if self.model.chance() else self.whole(low, high)

    def string(self) -> str:
        if self.model.chance():
            return self.model.pick(*STRINGS)
        return f"({self.model.pick(*STRING_CALLS).format(self.simple())})"

    def storable(self) -> str:
        """A value of any type that the model uses."""
        model = self.model
        if model.has("strings") and model.chance(0.3):
            return self.string()
        if model.chance(0.4):
            return self.simple()
        remainder = f"({self.number()}@97)"
        return f"({remainder}/4)" if model.has("reals") and model.chance() else remainder

    def interval(self) -> tuple[str, str]:
        """Operands A and B for a time of about 3, which need no transaction."""
        model, real = self.model, self.model.has("real_clock")
        choices = [(model.pick("0.7", "2.5", "3.1") if real else str(model.between(1, 5)), "")]
        if real:
            choices.append(model.pick(("3", "2"), ("2.5", "2.5"), ("2", "0")))
        if model.has("draws"):
            choices += [(self.variate(real), "")] * 2
        if self.constants:
            choices.append((model.pick(*self.constants), ""))
        if self.delays:
            delay = model.pick(*self.delays)
            choices += [(delay, ""), (model.pick("1", "2"), delay)]
        return model.pick(*choices)

    def delay(self) -> tuple[str, str]:
        """Operands A and B of an ADVANCE."""
        return (self.whole(0, 4), "") if self.model.chance(0.25) else self.interval()

    def relation(self) -> str:
        return self.model.pick(*RELATIONS)

    def priority(self) -> str:
        return self.model.pick("0", "1", "2", "200", "(-1)", self.whole(0, 2))
