"""Writes a game as a log, a game string or PGN, and tells what a format would leave out.

A game that a format cannot hold is refused: what is written never reads back as another game.
"""

from typing import Any

from fireflies.core.errors import (
    FailedAudit,
    InvalidValue,
    UnreadableRecord,
    UnsupportedRecord,
    quoted,
)
from fireflies.formats import pgn, uhp
from fireflies.formats.record import Record, timeline_of
from fireflies.formats.tree import AnnotatedGame, fits_a_log, is_ending, match_of
from fireflies.hive import Hive
from fireflies.log import Match, limits
from fireflies.log.canonical import as_meta
from fireflies.log.match import AnyMatch
from fireflies.log.state import as_players
from fireflies.log.storage.reader import check_line_lengths

FORMATS = {"log": "a log", "uhp": "a game string", "pgn": "PGN", "mzinga": "Mzinga's PGN"}
"""The formats that can be written, with what messages call them."""

_HIVE_WRITERS = {"uhp": uhp.write, "pgn": pgn.write, "mzinga": pgn.write_for_mzinga}


def write(record: Record | AnnotatedGame | Match[Any, Any, Any], format: str) -> str:
    """A record, an annotated game or a match as text, to be saved as UTF-8.

    Raises `FailedAudit` if a record has findings, and `UnsupportedRecord` if the format cannot
    hold the game. The text of an unfinished log never holds its dice's secret: to keep that too,
    use `record.to_match().save(path)`.

    Args:
        record: The game.
        format: `"log"`, `"uhp"` for a game string, `"pgn"`, or `"mzinga"` for the PGN that Mzinga
            can load: in ASCII, and with no side lines.
    """
    if not isinstance(record, Record | AnnotatedGame | Match):
        raise InvalidValue(f"{quoted(record)} is no record, annotated game or match")
    if not isinstance(format, str) or format not in FORMATS:
        raise InvalidValue(
            f"a format to write is one of {', '.join(FORMATS)}, not {quoted(format)}"
        )
    if isinstance(record, Record):
        record.report._raise_if_bad()
    elif isinstance(record, AnnotatedGame):
        _check_tree(record)
    try:
        lines = _as_match(record)._lines() if format == "log" else _write_hive(record, format)
    except UnsupportedRecord as error:
        if isinstance(record, Record) and record.file:
            raise error.within(record.file) from None
        raise
    return "".join(f"{line}\n" for line in lines)


def _as_match(source: Record | AnnotatedGame | AnyMatch) -> AnyMatch:
    if isinstance(source, AnnotatedGame):
        _check_comments_fit_a_log(source)
        return match_of(source)
    if isinstance(source, Record):
        if source.format != "log":
            _check_comments_fit_a_log(source.annotated(), converted_from=source.format)
        return source._stored_match()
    return source


def _check_comments_fit_a_log(tree: AnnotatedGame, **more_meta: str) -> None:
    """Refuse a comment that `match_of` would leave out."""
    said = {f"ply {node.ply}": node._annotation.to_meta() for node in tree.main_line()}
    if tree.comment:
        said["the game"] = {**tree.meta, **more_meta, "comment": tree.comment}
    for subject, meta in said.items():
        if meta and not fits_a_log(meta):
            raise UnsupportedRecord(
                f"what is said of {subject} is larger than a log's limit of "
                f"{limits.META_BYTES:,} bytes: shorten the comment, or write PGN"
            )


def _write_hive(source: Record | AnnotatedGame | AnyMatch, format: str) -> list[str]:
    """The lines of a game in one of Hive's own formats."""
    game, holds = source.game, f"{FORMATS[format]} holds"
    if not isinstance(game, Hive):
        raise UnsupportedRecord(f"{holds} only Hive, and this game is {game.name}")
    if format != "pgn" and pgn.is_set_up(game):
        raise UnsupportedRecord(f"{holds} no set-up position, and this game starts from one")
    if not isinstance(source, AnnotatedGame):
        source = AnnotatedGame._from_timeline(timeline_of(source))
    nodes = source.walk() if format == "pgn" else source.main_line()
    if sum(1 for node in nodes if node.ply) > limits.PLIES:
        raise UnsupportedRecord(f"{holds} no more plies than the limit of {limits.PLIES:,}")
    lines = _HIVE_WRITERS[format](game, source)
    _check_size(lines, holds)
    return lines


def _check_size(lines: list[str], holds: str) -> None:
    """Refuse a text that is past a limit of the readers."""
    text = "\n".join(lines)
    try:
        check_line_lengths(text)
    except UnreadableRecord as error:
        raise UnsupportedRecord(
            f"{holds} no line {error.message}, and line {error.line} would be: shorten its comment"
        ) from None
    if len(text.encode()) >= limits.FILE_BYTES:
        raise UnsupportedRecord(
            f"{holds} no game larger than the limit of {limits.FILE_BYTES // 2**20} MiB"
        )


def _check_tree(tree: AnnotatedGame) -> None:
    """Refuse a tree with an illegal main line, or whose attributes were given bad values."""
    as_players(tree.game, tree.players)
    as_meta(tree.meta)
    if tree.comment_before:
        raise InvalidValue("nothing comes before a game: put its comment_before into its comment")
    if past_the_end := tree.end().children:
        illegal = past_the_end[0]
        raise FailedAudit(f"ply {illegal.ply} of the main line is illegal: {illegal.refusal}")
    if tree.ending is not None and not is_ending(tree.ending, len(tree.players)):
        raise InvalidValue(
            "an ending is a Result: a resignation or a timeout with its winners, an agreement or "
            f"an abandonment with none, or an adjudication; not {quoted(tree.ending)}"
        )


def losses(record: Record, format: str) -> list[str]:
    """What a record's file holds that `write` leaves out. None of it changes what was played."""
    if format == record.format == "log":
        return []
    tree = record.annotated()
    lost = [*record._extras, *_lost_annotations(tree, format)]
    if format != "log" and isinstance(tree.game, Hive):
        lost += _lost_details(tree.game, tree, format)
    return lost


def _lost_annotations(tree: AnnotatedGame, format: str) -> list[str]:
    if format == "pgn":
        return []
    nodes = [tree, *tree.main_line()]
    comments = "".join(node.comment + node.comment_before for node in nodes)
    loses = {"side lines": any(node.side_lines for node in nodes)}
    if format == "uhp":
        loses["comments"] = bool(comments)
        loses["marks"] = any(node.marks for node in nodes)
        loses["clock times"] = any(node.clock is not None for node in nodes)
    elif format == "log":
        loses["marks or a time before the first move"] = bool(tree.marks) or tree.clock is not None
        loses["the tag comment"] = bool(tree.comment) and "comment" in tree.meta
    else:
        loses["the comments exactly"] = not comments.isascii() or "{" in comments or "}" in comments
    return [what for what, lost in loses.items() if lost]


def _lost_details(game: Hive, tree: AnnotatedGame, format: str) -> list[str]:
    """The options, names and metadata that one of Hive's own formats leaves out or alters."""
    lost = []
    if game.queen_first:
        lost.append("the option queen_first")
    if not game.repetition:
        lost.append("the option repetition=false")
    meta = {key: value for key, value in tree.meta.items() if key != "converted_from"}
    if format == "uhp":
        if any(tree.players):
            lost.append("the players")
        if tree.ending:
            lost.append("an ending off the board")
        return lost + [f"the {key}" for key in meta]
    for_mzinga, tags = format == "mzinga", pgn.meta_tags(tree)
    if not all(pgn.survives_as_tag(name, for_mzinga) for name in tree.players if name):
        lost.append("the exact names of the players")
    for key, value in meta.items():
        if key not in tags:
            lost.append(f"the {key}")
        elif not pgn.survives_as_tag(value, for_mzinga):
            lost.append(f"the {key} exactly")
    return lost
