"""A point at which a lower part of the engine calls on whatever higher parts have asked for it."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Hook(Generic[F]):
    def __init__(self) -> None:
        self._functions: list[F] = []

    def register(self, function: F) -> F:
        self._functions.append(function)
        return function

    def __iter__(self) -> Iterator[F]:
        return iter(self._functions)
