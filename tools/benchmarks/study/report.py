"""Estimates as tables and plots. An estimate here is a dict of `value`, `low` and `high`."""

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

INK, GOLD = "#23303f", "#d9a521"


def cell(estimate, form):
    return "{value:{form}} ({low:{form}} to {high:{form}})".format(**estimate, form=form)


def table(corner, rows):
    """Print rows, each a dict from a column's heading to its text, as Markdown."""
    headings = [corner, *next(iter(rows.values()))]
    lines = [headings, ["---"] * len(headings), *([k, *row.values()] for k, row in rows.items())]
    print("".join(f"| {' | '.join(line)} |\n" for line in lines))


def dots(axes, title, estimates, *, percent=False, line=None):
    """A row for each estimate: a dot on its interval."""
    for row, each in enumerate(estimates.values()):
        axes.plot([each["low"], each["high"]], [row, row], color=INK)
        axes.plot(each["value"], row, "o", color=GOLD, markeredgecolor=INK)
    if line is not None:
        axes.axvline(line, color="grey", linestyle=":")
    if percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
    axes.set_yticks(range(len(estimates)), list(estimates))
    axes.set_ylim(len(estimates) - 0.5, -0.5)
    axes.set_title(title, fontsize=10)
    axes.spines[["top", "right"]].set_visible(False)


def draw(path, runs, panels):
    """Panels side by side, each a title, what it takes from a run, and options of `dots`."""
    figure = Figure(figsize=(9, 0.9 + 0.3 * len(runs)), layout="constrained")
    for axes, (title, measure, options) in zip(
        figure.subplots(1, len(panels), sharey=True), panels, strict=True
    ):
        dots(axes, title, {name: measure(run) for name, run in runs.items()}, **options)
    with matplotlib.rc_context({"svg.hashsalt": "study", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
