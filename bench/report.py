"""What was measured: printed as it comes, and kept for `--json`."""

import math
from collections.abc import Sequence


def percentile(times: Sequence[float], percent: int) -> float:
    return sorted(times)[math.ceil(len(times) * percent / 100) - 1]


class Report:
    def __init__(self) -> None:
        self.figures: dict[str, object] = {}
        self.broken = False

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def line(self, label: str, text: str) -> None:
        print(f"  {label:<42}{text}", flush=True)

    def figure(self, key: str, label: str, value: float, unit: str = "") -> None:
        self.figures[key] = round(value, 2)
        self.line(label, f"{round(value, 2):,g}{unit}")

    def times(self, key: str, label: str, times: Sequence[float]) -> None:
        found = {f"p{percent}": percentile(times, percent) for percent in (50, 95, 99)}
        self.figures |= {f"{key}_{name}_ms": round(ms, 2) for name, ms in found.items()}
        listed = "  ".join(f"{name} {ms:6.1f}" for name, ms in found.items())
        self.line(label, f"{listed} ms  ({len(times)} samples)")

    def target(
        self,
        key: str,
        label: str,
        value: float,
        goal: float,
        unit: str = "",
        *,
        at_least: bool = False,
    ) -> None:
        met, bound = (value >= goal, "least") if at_least else (value <= goal, "most")
        self.figures |= {key: round(value, 2), f"{key}_met": met}
        verdict = "met" if met else "NOT MET"
        self.line(label, f"{round(value, 2):g}{unit}  (at {bound} {goal:g}{unit}: {verdict})")

    def promise(self, key: str, label: str, failures: int) -> None:
        """Unlike a target of speed, this fails the run."""
        self.target(key, label, failures, 0)
        self.broken |= failures > 0
