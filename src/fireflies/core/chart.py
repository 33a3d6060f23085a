"""A game's phases and steps, as a hierarchical state machine built with `transitions`."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from enum import StrEnum
from functools import cache, cached_property
from inspect import iscoroutinefunction
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from fireflies.core.errors import InvalidValue, quoted

if TYPE_CHECKING:
    from transitions.extensions import HierarchicalMachine

StepT = TypeVar("StepT", bound=StrEnum)

_ROOT = ""  # the parent of the outermost phases and steps
_CALLBACK_KINDS = ("on_enter", "on_exit")


@cache
def _machine_class() -> "type[HierarchicalMachine]":
    # `transitions` loads asyncio, so it is imported with the first chart that is used.
    from transitions.extensions import HierarchicalMachine
    from transitions.extensions.nesting import NestedState

    class DottedState(NestedState):
        separator = "."  # the default, "_", clashes with snake_case names

    class Machine(HierarchicalMachine):
        state_cls = DottedState

        def set_state(self, state: object, model: object = None) -> None:
            # `transitions` would take a model that is itself a list for a list of models.
            super().set_state(state, None if model is None else [model])  # type: ignore[arg-type]

    return Machine


class Chart(Generic[StepT]):
    """The one place that says which step follows which.

    Args:
        steps: Every step. `"shine.aim"` is the step `aim` within the phase `shine`. Phases may
            nest to any depth.
        initial: The first step.
        edges: `(source, trigger, destination)`. A phase as source stands for each of its
            steps, and as destination for its first. `verify` finds those that are at fault.
    """

    def __init__(
        self, steps: type[StepT], initial: StepT, edges: Iterable[tuple[str, str, str]]
    ) -> None:
        self._steps = steps
        self._declared = [(str(source), trigger, str(to)) for source, trigger, to in edges]
        self.initial = initial
        # The full names of what each phase holds directly. A step holds nothing.
        self._children: dict[str, list[str]] = {_ROOT: []}
        for step in steps:
            self._add_state(step.value)

    def _add_state(self, name: str) -> None:
        if name not in self._children:
            parent = name.rpartition(".")[0]
            self._add_state(parent)
            self._children[parent].append(name)
            self._children[name] = []

    def after(self, step: StepT, trigger: str) -> StepT:
        """The step that a trigger leads to. A trigger that the chart lacks is a bug."""
        try:
            return self.table[step][trigger]
        except KeyError:
            raise RuntimeError(f"the chart has no trigger {trigger!r} at {step}") from None

    @cached_property
    def table(self) -> Mapping[StepT, Mapping[str, StepT]]:
        """For each step, where each of its triggers leads."""
        # A live machine is mutable, and takes some 100 µs a trigger. So every trigger is fired
        # once at every step, and the rules look up the answers.
        machine, model = self._machine(self._declared, "_step"), SimpleNamespace()
        triggers = dict.fromkeys(trigger for _, trigger, _ in self._declared)
        table: dict[StepT, dict[str, StepT]] = {step: {} for step in self._steps}
        for step, targets in table.items():
            for trigger in filter(machine.get_triggers(step.value).__contains__, triggers):
                machine.set_state(step.value, model)
                machine.trigger_event(model, trigger)
                targets[trigger] = self._steps(model._step)
        return table

    @property
    def edges(self) -> tuple[tuple[StepT, str, StepT], ...]:
        """Every `(source, trigger, target)`, from step to step."""
        return tuple(
            (step, trigger, to)
            for step, targets in self.table.items()
            for trigger, to in targets.items()
        )

    def follower(self, model: object) -> "Follower":
        """A listener for `Match.watch` that calls a frontend's `on_enter_…` and `on_exit_…`.

        It is a live `transitions` machine with `model` as its model, so `model.state` is the
        step. Each callback is named for a phase or a step, as `on_enter_sneak` and
        `on_exit_hide_choose` are, and is given the frame. One that names neither is refused.
        """
        edges = {(step.value, trigger, to.value) for step, trigger, to in self.edges}
        return Follower(self._machine(sorted(edges), "state"), edges, self.initial.value, model)

    def mermaid(self) -> str:
        """The chart as a Mermaid state diagram."""

        def phase(name: str) -> Iterator[str]:
            yield f"state {name.replace('.', '_')} {{"
            for child in self._children[name]:
                step = f'state "{_last_part(child)}" as {child.replace(".", "_")}'
                yield from _indented(phase(child) if self._children[child] else [step])
            yield "}"

        phases = [name for name in self._children[_ROOT] if self._children[name]]
        arrows = [f"[*] --> {self.initial}"]
        for step, targets in self.table.items():
            arrows += [f"{step} --> {to}: {trigger}" for trigger, to in targets.items()]
            if not targets:
                arrows.append(f"{step} --> [*]")
        lines = [line for name in phases for line in phase(name)]
        lines += [arrow.replace(".", "_") for arrow in arrows]
        return "\n".join(["stateDiagram-v2", *_indented(lines)])

    def xstate(self, name: str = "game") -> dict[str, Any]:
        """The chart as JSON for XState's `createMachine`, whose events are the triggers."""
        root = name.replace(".", "-")

        def node(state: str) -> dict[str, Any]:
            if children := self._children[state]:
                first = next((c for c in children if _is_within(self.initial, c)), children[0])
                states = {_last_part(child): node(child) for child in children}
                return {"initial": _last_part(first), "states": states}
            on = {
                trigger: {"target": f"#{root}.{to}", **({"reenter": True} if to == state else {})}
                for trigger, to in self.table[self._steps(state)].items()
            }
            return {"on": on} if on else {"type": "final"}

        return {"id": root, **node(_ROOT)}

    def _machine(
        self, edges: Iterable[tuple[str, str, str]], attribute: str
    ) -> "HierarchicalMachine":
        """A machine of these steps, with no model yet. It leaves out edges that are misspelt.

        A model keeps its step in `attribute`, which no trigger may share its name with.
        """

        def state(name: str) -> dict[str, object]:
            config: dict[str, object] = {"name": _last_part(name)}
            if children := self._children[name]:
                config["children"] = [state(child) for child in children]
                # A phase begins with its first step, unless that step has the phase's own name.
                if next(step for step in self._steps if _is_within(step, name)) != name:
                    config["initial"] = _last_part(children[0])
            return config

        return _machine_class()(
            model=None,
            states=[state(name) for name in self._children[_ROOT]],
            transitions=[
                [trigger, source, to]
                for source, trigger, to in edges
                if self._has_state(source) and self._has_state(to)
            ],
            initial=self._children[_ROOT][0],
            auto_transitions=False,
            model_attribute=attribute,
        )

    def _has_state(self, name: str) -> bool:
        return name != _ROOT and name in self._children

    def _faults(self) -> Iterator[tuple[str, str]]:
        """The kind and the description of each mistake in the declared edges, for `verify`."""
        for source, trigger, target in self._declared:
            for name in dict.fromkeys([source, target]):
                if not self._has_state(name):
                    edge = f"{source} --{trigger}--> {target}"
                    yield "misspelt edge", f"the edge {edge} names {name}, which is no step"
        machine, model = self._machine(self._declared, "_step"), SimpleNamespace()
        reached = self._reached_from(self.initial)
        for step, trigger, to in self.edges:
            targets = []
            for rival in machine.get_transitions(trigger, step.value, delegate=True):
                machine.set_state(step.value, model)
                machine.to_state(model, str(rival.dest))
                targets.append(model._step)
            if len(set(targets)) > 1:
                both = " and to ".join(dict.fromkeys(targets))
                yield "conflicting edges", f"at {step}, {trigger} leads both to {both}"
            if step not in reached:
                edge = f"{step} --{trigger}--> {to}"
                yield "unreachable edge", f"no way leads from {self.initial} to the edge {edge}"

    def _reached_from(self, step: StepT) -> list[StepT]:
        """The steps that any number of edges lead to from a step, itself included."""
        reached = [step]
        for source in reached:
            reached += [
                to for to in dict.fromkeys(self.table[source].values()) if to not in reached
            ]
        return reached


def _last_part(name: str) -> str:
    return name.rpartition(".")[2]


def _is_within(step: str, state: str) -> bool:
    return f"{step}.".startswith(f"{state}.")


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class _Edge(Protocol):
    """What a follower reads of a frame."""

    @property
    def source(self) -> str: ...
    @property
    def trigger(self) -> str | None: ...
    @property
    def target(self) -> str: ...


class Follower:
    """A live machine that walks a chart as a match's frames do. `Chart.follower` makes one.

    Attributes:
        machine: The `transitions.extensions.HierarchicalMachine`.
        model: The frontend's object.
    """

    def __init__(
        self,
        machine: "HierarchicalMachine",
        edges: set[tuple[str, str, str]],
        initial: str,
        model: object,
    ) -> None:
        self.machine = machine
        self.model = model
        self._edges = edges
        self._states = set(machine.get_nested_state_names())
        self._add_callbacks()
        # Not `add_model`, which would put a method on the model for each trigger, such as `draw`.
        machine.models.append(model)
        try:
            machine.set_state(initial, model)
        except AttributeError:
            raise InvalidValue(
                f"a follower keeps the step in its model's `state`, which {quoted(model)} forbids"
            ) from None

    def _add_callbacks(self) -> None:
        """Bind the model's `on_enter_…` and `on_exit_…`. Refuse any that would never run."""
        if isinstance(self.model, type):
            raise InvalidValue(f"a follower needs an object, and {self.model.__name__} is a class")
        known = []
        for kind in _CALLBACK_KINDS:
            for state in self._states:
                known.append(name := f"{kind}_{state.replace('.', '_')}")
                if hasattr(self.model, name):
                    getattr(self.machine, kind)(state, name)
        for name in dir(self.model):
            if not name.startswith(tuple(f"{kind}_" for kind in _CALLBACK_KINDS)):
                continue
            if name not in known:
                hint = "".join(f"; is it {n}?" for n in get_close_matches(name, known, 1, 0.8))
                raise InvalidValue(f"the callback {name} names no step or phase of the chart{hint}")
            if not callable(callback := getattr(self.model, name)) or iscoroutinefunction(callback):
                raise InvalidValue(f"{name} must be a plain function, since nothing would await it")

    def __call__(self, frame: _Edge) -> None:
        """Take a frame's edge; or, as after an undo, go straight to where the frame is."""
        source, target = str(frame.source), str(frame.target)
        if not {source, target} <= self._states:
            raise InvalidValue(f"a frame from {source} to {target} is not of this chart's game")
        # The follower may have joined late, or last have followed the other side.
        self.machine.set_state(source, self.model)
        if frame.trigger is not None and (source, frame.trigger, target) in self._edges:
            self.machine.trigger_event(self.model, frame.trigger, frame)
        elif source != target or frame.trigger is not None:
            self.machine.to_state(self.model, target, frame)
