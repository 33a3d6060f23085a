"""A simulation as a picture."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from fireflies.bots.estimate import Estimate
from fireflies.core.errors import InvalidValue, quoted, require_extra
from fireflies.log.files import claimed, storing, write_atomically
from fireflies.log.source import PathLike, as_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from fireflies.bots.simulation import Simulation

_KINDS = (".png", ".svg", ".pdf")
_COLOUR = "#d9a521"


def check_plot(path: PathLike, overwrite: bool) -> Path:
    """Refuse a plot that could not be saved, so that a long run is not wasted on it."""
    require_extra("plot", "matplotlib")
    file = as_path(path)
    if file.suffix.lower() not in _KINDS:
        raise InvalidValue(f"a plot's name ends in .png, .svg or .pdf, unlike {quoted(str(file))}")
    with storing(file):
        if not file.parent.is_dir():
            raise OSError("there is no such folder")
    with claimed(file, overwrite):
        return file


def save_plot(simulation: "Simulation", path: PathLike, overwrite: bool) -> None:
    """Results, lengths and any use of the Firefly, side by side."""
    file = check_plot(path, overwrite)
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    game, uses = simulation.game, simulation.firefly
    figure = Figure(figsize=(12 if uses else 8.5, 3.6), layout="constrained")
    figure.suptitle(
        f"{getattr(game, 'type', game.name)}: {len(simulation.outcomes):,} games between bots, "
        "with 95% intervals"
    )
    results, lengths, *firefly = figure.subplots(1, 3 if uses else 2, squeeze=False)[0]

    seats = zip(game.seat_names, simulation.bots, simulation.wins, strict=True)
    rates = {f"{seat} ({bot})": wins for seat, bot, wins in seats}
    _bars(results, rates | {"Drawn": simulation.draws, "Cut": simulation.cut}, "share of games")
    results.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))

    lengths.hist([outcome.plies for outcome in simulation.outcomes], bins=20, color=_COLOUR)
    lengths.set(xlabel="length in plies", ylabel="games")
    lengths.yaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in firefly:
        _bars(axes, uses, "uses of a Firefly in a game")

    picture = io.BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower())
    write_atomically(file, picture.getvalue(), overwrite=overwrite)


def _bars(axes: "Axes", estimates: dict[str, Estimate], label: str) -> None:
    axes.barh(list(estimates), [each.value for each in estimates.values()], color=_COLOUR)
    for row, each in enumerate(estimates.values()):
        axes.plot([each.low, each.high], [row, row], color="black", marker="|")
    axes.set_xlabel(label)
    axes.invert_yaxis()
