"""`find`, in Python and as a command."""

import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies import (
    Flashlights,
    Hive,
    InvalidValue,
    Match,
    UnreadableRecord,
    UnsupportedRecord,
    read,
)
from fireflies.cli import commands
from fireflies.core.workers import workers
from fireflies.formats import find, write
from fireflies.formats.logs import listed_actions
from fireflies.hive import Move
from tests.formats.samples import LOG, MOVES, PGN, SAVED, SGF, UHP, game_string, played, zipped
from tests.log.helpers import text_of, without

GAME = Hive("MLP", None)
AFTER_FOUR = game_string(MOVES[:4], game_type=GAME.type)


def image(number):
    """The sample game in one of its twelve images."""
    actions = []
    for ply in played(GAME, MOVES).plies:
        q, r = ply.action.to[:: 1 if number < 6 else -1]
        for _ in range(number):
            q, r = -r, q + r
        actions.append(Move(ply.action.piece, (q, r)))
    return GAME.game_string(actions)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(**files):
    for name, text in files.items():
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_every_image_is_found_and_its_next_move_is_one_move():
    save(games="\n".join(map(image, range(12))))
    found = list(find(game_string(MOVES[:6], game_type=GAME.type), "games"))
    assert [(each.ply, each.report.winners) for each in found] == [(6, (1,))] * 12
    assert len({each.played for each in found}) > 5
    assert {each.move for each in found} == {"wA2 -wA1"}


def test_every_format_and_every_way_to_name_a_position():
    save(a=UHP, b=PGN, c=SGF, d=LOG, e=zipped({"x": PGN}))
    Match(Flashlights(), seed=1).save("f")
    game, state = Hive.from_game_string(AFTER_FOUR)
    for position in AFTER_FOUR, game.position(state), (game, state):
        assert [(each.ply, each.played) for each in find(position, ".")] == [(4, "wA1 \\wS1")] * 5
    assert [(each.ply, each.played) for each in find(GAME.type, ".")] == [(0, "wS1")] * 5
    assert [(each.ply, each.played) for each in find(UHP, ".")] == [(13, None)] * 5


ENTRIES = [json.loads(line) for line in LOG.splitlines()]
HEADER = text_of(without(ENTRIES[:1], "hash"))
LOGS = {
    **{name: saved(LOG) for name, saved in SAVED.items()},
    "a title": f"Club night\n{LOG}",
    "a fence": f"```json\n{LOG}```\n",
    "a remark that quotes an entry": LOG.replace("\n", '\n# {"action": "wG3"}\n', 1),
    "a remark after the header": LOG.replace("\n", ' // "action": "wG3"\n', 1),
    "one line": LOG.replace("\n", " "),
    "indented": "\n".join(json.dumps(entry, indent=2, sort_keys=True) for entry in ENTRIES),
    "escaped slashes": LOG.replace("/", "\\/"),
    "an escaped key": LOG.replace('"action"', '"\\u0061ction"'),
    "a torn last line": LOG[:-30],
}


@pytest.mark.parametrize("form", LOGS)
def test_a_log_is_found_in_every_form_that_can_be_read(form):
    save(a=LOGS[form])
    [record] = read("a")
    [found] = find(AFTER_FOUR, "a")
    assert (found.ply, found.played, found.report) == (4, "wA1 \\wS1", record.report)


def test_another_order_and_other_numbers_reach_the_same_position():
    one = ["wA1", "bS1 wA1-", "wA2 -wA1", "bQ bS1-", "wG1 \\wA1", "bG1 bQ-", "wQ -wA2"]
    other = ["wA3", "bS1 wA3-", "wG1 \\wA3", "bQ bS1-", "wA1 -wA3", "bG1 bQ-", "wQ -wA1"]
    save(a=game_string(other), b=game_string([*other[:6], "wQ /wA1"]))
    assert [Path(each.report.file).name for each in find(game_string(one), ".")] == ["a"]


def test_only_games_of_the_same_type_count_unless_any_may():
    save(a=UHP)
    assert list(find(game_string(MOVES[:4]), "a")) == []
    assert len(list(find(game_string(MOVES[:4]), "a", any_type=True))) == 1


def test_a_move_that_was_taken_back_is_not_in_the_game():
    match = played(GAME, ["wG1"])
    match.undo()
    for move in MOVES[:4]:
        match.play(move)
    match.save("a")
    assert [each.ply for each in find(AFTER_FOUR, "a")] == [4]
    assert list(find(GAME.game_string(["wG1"]), "a")) == []


def test_a_logs_actions_are_listed_with_no_replay():
    text = f'{HEADER}{{"action": "wS1"}}\n{{"offer": "draw", "actor": 0}}\n{{"action": "pass"}}\n'
    assert listed_actions(text) == (GAME, ["wS1", "pass"])
    assert listed_actions("") is None
    with pytest.raises(UnsupportedRecord, match=r"^line 2: "):
        listed_actions("\n" + HEADER.replace('"hive"', '"chess"'))


@pytest.mark.parametrize("damaged", ['{"action": 5}', '{"action" "wS1"}'])
def test_a_damaged_log_is_told_of_though_its_actions_rule_it_out(damaged):
    save(a=f"{HEADER}{damaged}\n")
    errors = []
    assert list(find(AFTER_FOUR, "a", on_error=errors.append)) == []
    assert [(type(error), error.line) for error in errors] == [(UnreadableRecord, 2)]


def test_a_game_from_a_set_up():
    game, _ = Hive.from_position(GAME.position(played(GAME, MOVES[:3]).state))
    match = played(game, MOVES[3:6])
    save(a=write(match, "pgn"), b=write(match, "log"))
    assert [(each.ply, each.played) for each in find(AFTER_FOUR, ".")] == [(1, "wA1 \\wS1")] * 2


@pytest.mark.slow
@pytest.mark.parametrize("format", ["uhp", "pgn", "log"])
def test_it_finds_what_a_look_at_every_position_finds(format):
    game, pick = Hive("P", "alternative"), random.Random(1).choice
    for number in range(6):
        match = played(game, MOVES[:2])
        while match.revision < 50 and not match.result:
            match.play(pick(game.legal_actions(match.state)))
        save(**{str(number): write(match, format)})
    records = list(read("."))
    keys = [[game.key(ply.after, symmetric=True) for ply in each.plies] for each in records]
    for ply in records[0].plies[1::4]:
        key = game.key(ply.after, symmetric=True)
        pairs = zip(records, keys, strict=True)
        expected = [(each.file, its.index(key) + 1) for each, its in pairs if key in its]
        assert [(f.report.file, f.ply) for f in find((game, ply.after), ".")] == expected


def test_bad_games_are_told_of():
    save(a="junk", b=UHP.replace("wQ -", "xQ -"), c=UHP.replace("bA1 bQ-", "pass"), d=UHP)
    with pytest.raises(UnreadableRecord):
        list(find(AFTER_FOUR, "."))
    errors = []
    found = list(find(AFTER_FOUR, ".", on_error=errors.append))
    assert [each.report.verdict for each in found] == ["illegal", "ok"]
    assert [Path(error.file).name for error in errors] == ["a", "b"]


@pytest.mark.parametrize("position", ["flashlights", "chess", 3, (GAME, None)])
def test_what_is_no_position(position):
    with pytest.raises(InvalidValue):
        find(position, ".")


@pytest.mark.slow
def test_processes_find_the_same():
    save(a="\n".join(map(image, range(12))) + "\nBase;oops", b=UHP * 130)
    errors = []
    with workers(2) as pool:
        found = list(find(AFTER_FOUR, ".", executor=pool, on_error=errors.append))
    assert found == list(find(AFTER_FOUR, ".", on_error=errors.append))
    assert (len(found), str(errors[0])) == (142, str(errors[1]))


def command(*arguments):
    return CliRunner().invoke(commands, ["find", *arguments], catch_exceptions=False)


def test_the_command():
    position = game_string(MOVES[:6], game_type=GAME.type)
    save(a=PGN.replace("José", "\x1bc"), b=f"{image(3)}\n{position}{AFTER_FOUR}")
    result = command(position, "a", "b")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.splitlines() == [
        r"a, game 1, ply 6: then wA2 -wA1; \x1bc v Zoë, 2024.05.01; won by Zoë (queen surrounded)",
        r"b, game 1, ply 6: then wA2 -wA1 (there wA2 wQ\); won by Black (queen surrounded)",
        "b, game 2, ply 6: its last position; unfinished",
        "",
        "found in 3 of 4 games",
        "next      games  White  Black  drawn   open",
        "wA2 -wA1      2      0      2      0      0",
        "(none)        1      0      0      0      1",
    ]
    assert command(position, "a", "b", "-q").stdout.splitlines() == result.stdout.splitlines()[4:]
    told = json.loads(command(position, "a", "--json").stdout)
    assert (told["ply"], told["move"], told["winners"]) == (6, "wA2 -wA1", [1])


def test_the_command_goes_on_past_what_it_cannot_read():
    save(a="junk", b=UHP)
    result = command(AFTER_FOUR, ".", "-q")
    assert (result.exit_code, "this is no log" in result.stderr) == (2, True)
    assert result.stdout.startswith("found in 1 of 1 game; 1 more could not be read\n")
    assert command("Base", "b").stdout == "found in 0 of 1 game\n"
