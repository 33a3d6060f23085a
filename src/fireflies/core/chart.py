"""A game's phases and steps, declared with `transitions` and consulted as a table."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic, TypeVar

StepT = TypeVar("StepT", bound=StrEnum)


class Chart(Generic[StepT]):
    """The one place that says which step follows which.

    Args:
        steps: Every step. `"shine.aim"` is the step `aim` within the phase `shine`.
        initial: The first step.
        edges: `(source, trigger, destination)`. A phase as source stands for each of its
            steps, and as destination for its first.
    """

    def __init__(
        self, steps: type[StepT], initial: StepT, edges: Iterable[tuple[str, str, str]]
    ) -> None:
        self._steps = steps
        self._edges = tuple(edges)
        self.initial = initial

    def after(self, step: StepT, trigger: str) -> StepT:
        """The step that a trigger leads to. A trigger that the chart lacks is a bug."""
        try:
            return self.table[step][trigger]
        except KeyError:
            raise RuntimeError(f"the chart has no trigger {trigger!r} at {step}") from None

    @cached_property
    def table(self) -> Mapping[StepT, Mapping[str, StepT]]:
        """For each step, where each of its triggers leads."""
        # A live machine is mutable and slow, so it is asked everything once and then dropped.
        machine = self._machine()
        table: dict[StepT, dict[str, StepT]] = {step: {} for step in self._steps}
        for step, answers in table.items():
            for trigger in dict.fromkeys(trigger for _, trigger, _ in self._edges):
                machine.set_state(step.value)
                if machine.trigger(trigger):
                    answers[trigger] = self._steps(machine.state)
        return table

    def mermaid(self) -> str:
        """The chart as a Mermaid state diagram."""
        lines = ["stateDiagram-v2"]
        for phase, steps in self._phases().items():
            if steps:
                lines.append(f"    state {phase} {{")
                lines += [f'        state "{step}" as {phase}_{step}' for step in steps]
                lines.append("    }")
        arrows = [f"[*] --> {self.initial}"]
        for step, answers in self.table.items():
            arrows += [f"{step} --> {to}: {trigger}" for trigger, to in answers.items()]
            if not answers:
                arrows.append(f"{step} --> [*]")
        return "\n".join(lines + [f"    {arrow.replace('.', '_')}" for arrow in arrows])

    def _phases(self) -> dict[str, list[str]]:
        phases: dict[str, list[str]] = {}
        for step in self._steps:
            phase, *within = step.split(".")
            phases.setdefault(phase, []).extend(within)
        return phases

    def _machine(self) -> Any:
        # Imported late: this package brings asyncio with it, which would double our import time.
        from transitions.extensions import HierarchicalMachine
        from transitions.extensions.nesting import NestedState

        class DottedState(NestedState):
            separator = "."  # the default, "_", clashes with snake_case names

        class Machine(HierarchicalMachine):
            state_cls = DottedState

        states: list[Any] = [
            {"name": phase, "children": steps, "initial": steps[0]} if steps else phase
            for phase, steps in self._phases().items()
        ]
        return Machine(
            states=states,
            transitions=[[trigger, str(source), str(to)] for source, trigger, to in self._edges],
            initial=self.initial.value,
            auto_transitions=False,
            ignore_invalid_triggers=True,
        )
