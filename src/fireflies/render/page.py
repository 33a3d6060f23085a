"""The replay page: a whole game as one file of HTML, drawn by the screen's own JavaScript.

The page holds the game's timeline as JSON, in the form of `Replay` in replay/types.d.ts.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from string import Template
from typing import Any, Literal, TypeAlias, TypedDict

from attrs import evolve

from fireflies.bots.analysis.score import SCORE_TAG
from fireflies.core.compat import has_secrets, title_of
from fireflies.core.errors import IllegalAction, InvalidValue, printable, quoted
from fireflies.core.languages import translate, words_of
from fireflies.core.phrases import phrase
from fireflies.core.registry import implementation_for
from fireflies.core.schema import Json
from fireflies.core.sight import ALL, Sight
from fireflies.formats import AnnotatedGame, Record, links
from fireflies.formats.record import RecordDetails, timeline_of
from fireflies.formats.timeline import (
    IN_A_SIDE_LINE,
    Annotation,
    AnyFrame,
    Line,
    Refused,
    Timeline,
    TimelineItem,
)
from fireflies.log import Finding, Match
from fireflies.log.match import AnyMatch
from fireflies.log.state import Change
from fireflies.render import bundle
from fireflies.render.scene import frame_json, scene_json
from fireflies.render.words import catalogue_json

_Source: TypeAlias = Record | AnyMatch | AnnotatedGame

_WEB_ADDRESS = re.compile(r"(?:https?://[^/\s?#]+|[^:/\s?#]*)(?:/[^\s?#]*)?", re.IGNORECASE)
_WITHHELD = "The details are left out, since they may tell a secret."


def html(
    source: Match[Any, Any, Any] | Record | AnnotatedGame,
    *,
    seat: int | Literal["all"] | None = "all",
    language: str = "en",
    home: str | None = None,
) -> str:
    """One page that steps through a game. It needs no other file, and is pure ASCII.

    Args:
        source: A match, an annotated game, or a record with its audit. An illegal record is shown
            up to its fault. A game that has been reviewed gets a graph of its score.
        seat: Whose eyes to see it with: a seat, `None` for a spectator, or `"all"` to show
            every secret. A seat's or spectator's page holds no more in its source than it shows.
        language: One of `LANGUAGES`. A record's comments and an audit's findings stay as they are.
        home: The address of a server's lobby or of a playground, in which the page's links to its
            positions are to open. It may be relative to the page's own.
    """
    if not isinstance(source, Match | Record | AnnotatedGame):
        raise InvalidValue(f"{quoted(source)} is no Match or Record, nor an AnnotatedGame")
    check_home(home)
    words, sight = words_of(language), Sight(source.game, seat)
    if not has_secrets(source.game):
        sight = Sight(source.game, ALL)  # all see the same, and nobody's legal moves are listed
    timeline = timeline_of(source)
    names = [printable(name) for name in words.names(timeline.names, source.game.seat_names)]
    timeline = evolve(timeline, names=tuple(names))
    replay = _replay_json(source, timeline, sight, words.language) | {"home": home}
    data = json.dumps(replay, separators=(",", ":"))
    script, digest = _script()
    return Template(bundle.asset("replay/page.html")).substitute(
        language=_markup(words.language),
        title=_markup(", ".join(names)),
        no_script=_markup(words.say(phrase("This replay needs JavaScript."))),
        style=_style(),
        data=data.replace("<", "\\u003c"),  # so that no text can close the script element
        script=script,
        digest=digest,
    )


def check_home(home: object) -> None:
    """Refuse a `home` that is no plain web address, as one that would run a script is not."""
    if home is not None and not (isinstance(home, str) and _WEB_ADDRESS.fullmatch(home)):
        raise InvalidValue(f"home is an address such as https://example.org/, not {quoted(home)}")


@cache
def _script() -> tuple[str, str]:
    """The page's only script, and the hash by which its content policy allows it."""
    script = bundle.script("replay/replay.js")
    return script, base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


@cache
def _style() -> str:
    return bundle.style("screen", "replay")


def _markup(words: str) -> str:
    return escape(printable(words)).encode("ascii", "xmlcharrefreplace").decode()


# The page's data


def _replay_json(source: _Source, timeline: Timeline, sight: Sight, language: str) -> Json:
    game, names, steps = timeline.game, timeline.names, _StepList(timeline, sight, language)
    frames = [frame_json(game, frame, language, names) for frame in steps.frames]
    bots = timeline.meta.get("bots")
    if not isinstance(bots, list) or len(bots) != len(names):
        bots = [None] * len(names)
    findings: Sequence[Finding] = source.report.findings if isinstance(source, Record) else ()
    notes = source.report.notes if isinstance(source, Record) else ()
    notes = source.notes if isinstance(source, Match) else notes
    return {
        "catalogue": catalogue_json(language, game),
        "secrets": has_secrets(game),
        "seat": sight.seat,
        "facts": [printable(fact) for fact in _facts(source, sight)],
        "link": _link_json(timeline, sight),
        "table": {
            "title": title_of(game),
            "options": game.options if sight.sees_everything else {},
            "names": names,
            "bots": ["bot" if bot else None for bot in bots],
        },
        "start": scene_json(game, sight.view(game.start())),
        "frames": list(map(delta, [None, *frames], frames)),
        "steps": steps.steps,
        "findings": [
            {"kind": kind, "step": steps.index_of(each), "says": _in_words(kind, each, sight)}
            for kind, found in (("finding", findings), ("note", notes))
            for each in found
        ],
    }


def _facts(source: _Source, sight: Sight) -> Iterator[str]:
    """The game's type, event, date and audit."""
    if isinstance(kind := getattr(source.game, "type", None), str):
        yield kind
    if sight.sees_everything:  # metadata is free text, and may hold a seed
        yield from (v for key in ("event", "date") if isinstance(v := source.meta.get(key), str))
    if isinstance(source, Record):
        report = source.report
        unchecked = f" (not checked: {', '.join(report.unchecked)})" if report.unchecked else ""
        yield f"audit: {report.verdict}{unchecked}"


def _link_json(timeline: Timeline, sight: Sight) -> Json | None:
    """What a link holds beside the moves. Those tell every secret, so such a game must be over."""
    game = timeline.game
    if has_secrets(game) and not (sight.sees_everything and timeline.result):
        return None
    if not links.can_be_linked(game):
        return None
    return {
        "game": game.name,
        "players": timeline.players,
        "most_actions": links.MAX_ACTIONS,
        "most_characters": links.MAX_CHARACTERS,
    }


def _in_words(kind: str, finding: Finding, sight: Sight) -> str:
    place = f" at ply {finding.ply}" if finding.ply else ""
    place += f", line {finding.line}" if finding.line else ""
    cause = f"{finding.message} ({finding.clause})" if sight.sees_everything else _WITHHELD
    return printable(f"{kind.title()}{place}: {cause}")


class _StoredStep(TypedDict, total=False):
    """One row of the page's list of moves. replay/types.d.ts explains each key."""

    frames: int
    ply: int
    in_force: int
    position: str
    after: int
    aside: bool
    undone: bool
    text: str
    comment: str
    comment_before: str
    marks: list[str]
    clock: float
    score: float
    refusal: Json
    attempt: list[Json]
    unplayed: list[str]


class _StepList:
    """A timeline as one viewer may see it: the start, the main line, and then the side lines.

    Attributes:
        steps: The page's rows.
        frames: The frames of all of them, in order.
    """

    def __init__(self, timeline: Timeline, sight: Sight, language: str) -> None:
        self._timeline, self._sight, self._language = timeline, sight, language
        self._details = implementation_for(RecordDetails, timeline.game)(timeline.game)
        self._can_be_linked = links.can_be_linked(timeline.game)
        self.steps = [_StoredStep(ply=0)]
        self.frames: list[AnyFrame] = []
        self._illegal_side_moves: dict[tuple[int, str], int] = {}  # by ply and the audit's note
        self._annotate(self.steps[0], timeline.annotation)
        self._add_position(self.steps[0], timeline.game.start())
        main = self._add_line(timeline.items, after=0, is_side_line=False)
        in_force = (index for index, item in main if item.refused or (item.ply and not item.undone))
        self._index_of_ply = [0, *in_force]
        self._last_of_main_line = len(self.steps) - 1
        self._add_side_lines(main, after=0)

    def index_of(self, finding: Finding) -> int:
        """The step that a finding or a note is about, or else the main line's last."""
        ply, index = finding.ply, self._last_of_main_line
        if ply is None:
            return index
        if ply < len(self._index_of_ply):
            index = self._index_of_ply[ply]
        return self._illegal_side_moves.get((ply, finding.message), index)

    def _add_line(
        self, line: Line, after: int, is_side_line: bool
    ) -> list[tuple[int, TimelineItem]]:
        """Add a line up to its illegal move, if any. Gives each step's index with its item."""
        added: list[tuple[int, TimelineItem]] = []
        for position, item in enumerate(line):
            if item.refused and self._sight.sees_everything:  # its very text may tell a secret
                step = self._illegal_step(item.refused, line[position + 1 :])
                if is_side_line:
                    note = IN_A_SIDE_LINE + item.refused.refusal.message
                    self._illegal_side_moves[item.number, note] = len(self.steps)
            elif item.ply or _is_news(item.change):
                step = self._played_step(item)
            else:
                continue
            if is_side_line:
                step["text"] = printable(item.spelling)
                if not added:
                    step["after"], step["aside"] = after, True
            self._annotate(step, item.annotation)
            added.append((len(self.steps), item))
            self.steps.append(step)
        return added

    def _add_side_lines(self, line: list[tuple[int, TimelineItem]], after: int) -> None:
        """Add the side lines of a line that follows the step `after`, and theirs in turn."""
        for index, item in line:
            added = [self._add_line(each, after, is_side_line=True) for each in item.side_lines]
            for side_line in added:
                self._add_side_lines(side_line, after)
            after = index

    def _played_step(self, item: TimelineItem) -> _StoredStep:
        frames = self._timeline.frames_of(item, self._sight)
        self.frames += frames
        step = _StoredStep(frames=len(frames))
        if item.ply:
            step["ply"] = item.number
            if frames[0].action not in (None, item.spelling):
                step["text"] = printable(item.spelling)
            self._add_position(step, item.ply.after)
        elif item.change:
            step["in_force"] = item.number
            self._add_position(step, item.change.after.state)
        if item.undone:
            step["undone"] = True
        return step

    def _add_position(self, step: _StoredStep, state: object) -> None:
        game = self._timeline.game
        if self._can_be_linked and not has_secrets(game) and not game.result(state):
            if position := self._details.position(state):
                step["position"] = position

    def _illegal_step(self, refused: Refused, unplayed: Line) -> _StoredStep:
        destinations = self._details.destinations(refused.action)
        step = _StoredStep(
            ply=refused.ply,
            text=printable(refused.text),
            refusal=_refusal_json(refused.refusal, self._language),
            attempt=[{"piece": piece, "to": list(cell)} for piece, cell in destinations],
        )
        if unplayed:
            step["unplayed"] = [printable(item.spelling) for item in unplayed]
        return step

    def _annotate(self, step: _StoredStep, annotation: Annotation) -> None:
        if not self._sight.sees_everything:  # free text may tell a secret
            return
        comment = annotation.comment
        if score := SCORE_TAG.search(comment):
            step["score"], comment = float(score[1]), SCORE_TAG.sub("", comment).rstrip()
        if comment:
            step["comment"] = _printable_lines(comment)
        if annotation.comment_before:
            step["comment_before"] = _printable_lines(annotation.comment_before)
        if annotation.marks:
            step["marks"] = list(annotation.marks)
        frames_have_clocks = bool(self.frames and self.frames[-1].clocks)
        if annotation.clock is not None and not frames_have_clocks:
            step["clock"] = annotation.clock


def _is_news(change: Change | None) -> bool:
    """Whether an entry that is no action concerns players. The dice's secret is for an audit."""
    return change is not None and bool(change.events) and change.kind != "secret"


def _refusal_json(refusal: IllegalAction, language: str) -> Json:
    """A refusal as the page's script words it. The message is for one that has no template."""
    params = {k: printable(v) if isinstance(v, str) else v for k, v in refusal.params.items()}
    message = printable(translate(refusal, language))
    return {"clause": refusal.clause, "key": refusal.key, "params": params, "message": message}


def _printable_lines(comment: str) -> str:
    return "\n".join(map(printable, comment.expandtabs(1).splitlines()))


def delta(old: object, new: object) -> object:
    """JSON as its difference from other JSON, since a frame is much like the one before it.

    `changed` in replay/steps.js makes `new` again from `old` and one of these:

    - `{key: delta}`: the same object, but for those keys.
    - `[places, fresh]`: a list of the objects at those places in `old + fresh`.
    - `[value]`, or a value that is no list or object: that value.
    """
    if isinstance(new, dict):
        if isinstance(old, dict) and old.keys() == new.keys():
            return {key: delta(old[key], value) for key, value in new.items() if value != old[key]}
        return [new]
    if not isinstance(new, list | tuple):
        return new
    if len(new) < 2 or not isinstance(new[0], dict) or not isinstance(old, list):
        return [new]
    places: list[int] = []
    fresh: list[object] = []
    for item in new:
        try:
            places.append(old.index(item))
        except ValueError:
            places.append(len(old) + len(fresh))
            fresh.append(item)
    return [places, fresh]
