"""Fields that an expression can say too. They are read as one, so the engine knows only that."""

from rules.expressions import tree
from rules.expressions.written import Expression, expression
from rules.schema.base import ALL, ALL_OF_IT, Spec


def fold_plus(spec: Spec, field: str) -> None:
    """`hold: 1, plus: grit` is `hold: 1 + grit`."""
    values = vars(spec)
    first, more = values[field], values["plus"]
    if more:
        total = tree.Sum(("+", "+"), (_node(first), _node(more)))
        values[field], values["plus"] = Expression(f"{_term(first)} + {_term(more)}", total), 0


def fold_per(spec: Spec) -> None:
    """`add: 2, per: grit` is `add: 2 * grit`."""
    values = vars(spec)
    each, per = values["add"], values["per"]
    if each and per:
        product = tree.Product(("*", "*"), (_node(each), tree.Name(per)))
        values["add"], values["per"] = Expression(f"{_term(each)} * {per}", product), None


def _node(amount: int | str) -> tree.Node:
    if isinstance(amount, int):
        return tree.Number(amount)
    return tree.Number(ALL_OF_IT) if amount == ALL else expression(amount).node


def _term(amount: int | str) -> str:
    return f"({amount})" if _node(amount).parts else str(amount)
