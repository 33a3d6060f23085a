"""Plots a simulation's statistics with Matplotlib."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fireflies.core.errors import InvalidValue, printable, quoted, require_extra
from fireflies.log.storage.files import (
    PathLike,
    as_path,
    reserved,
    storage_errors,
    write_atomically,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SUFFIXES = (".png", ".svg", ".pdf")
_COLOUR = "#d9a521"
_MAX_LABEL_LENGTH = 40


def check_plot(path: PathLike, overwrite: bool) -> Path:
    """Refuse a plot that could not be saved, so that a long run is not wasted on it."""
    require_extra("plot", "matplotlib")
    file = as_path(path)
    if file.suffix.lower() not in _SUFFIXES:
        raise InvalidValue(f"a plot's name ends in .png, .svg or .pdf, unlike {quoted(str(file))}")
    with storage_errors(file):
        if not file.parent.is_dir():
            raise OSError("there is no such folder")
    with reserved(file, overwrite):
        return file


def save_plot(
    title: str, summary: Mapping[str, Any], plies: Sequence[int], path: PathLike, overwrite: bool
) -> None:
    """Plot a summary's results, the games' lengths and any use of the Firefly, side by side."""
    file = check_plot(path, overwrite)
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    uses = summary["firefly"]
    figure = Figure(figsize=(12 if uses else 8.5, 3.6), layout="constrained")
    figure.suptitle(_escaped(f"{title}: {len(plies):,} games between bots, with 95% intervals"))
    results, lengths, *firefly = figure.subplots(1, 3 if uses else 2, squeeze=False)[0]

    rates = [(f"{seat['name']} ({seat['bot']})", seat["wins"]) for seat in summary["seats"]]
    rates += [("Drawn", summary["draws"]), ("Cut", summary["cut"])]
    if summary["paired"]:
        rates += [(f"Score of {each['bot']}", each) for each in summary["scores"]]
    _draw_bars(results, rates, "share of games")
    results.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))

    lengths.hist(plies, bins=20, color=_COLOUR)
    lengths.set(xlabel="length in plies", ylabel="games")
    lengths.yaxis.set_major_locator(MaxNLocator(integer=True))
    for axes in firefly:
        _draw_bars(axes, list(uses.items()), "uses of a Firefly in a game")

    picture = io.BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower())
    write_atomically(file, picture.getvalue(), overwrite=overwrite)


def _draw_bars(
    axes: "Axes", estimates: Sequence[tuple[str, Mapping[str, float]]], label: str
) -> None:
    """One labelled bar for each estimate, with its interval as a whisker."""
    for row, (_, each) in enumerate(estimates):
        axes.barh(row, each["value"], color=_COLOUR)
        if each["high"] is not None:
            axes.plot([each["low"], each["high"]], [row, row], color="black", marker="|")
    axes.set_yticks(range(len(estimates)), [_escaped(_shortened(name)) for name, _ in estimates])
    axes.set_xlabel(label)
    axes.invert_yaxis()


def _shortened(label: str) -> str:
    return label if len(label) <= _MAX_LABEL_LENGTH else f"{label[: _MAX_LABEL_LENGTH - 3]}..."


def _escaped(text: str) -> str:
    """Text to be shown as it is: Matplotlib reads mathematics between dollar signs."""
    return printable(text).replace("$", r"\$")
