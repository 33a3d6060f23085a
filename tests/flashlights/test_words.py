"""What players call the tiles, and the sentences that change with a count or a tile."""

import pytest

from fireflies.flashlights import Hid, Shown, Tile
from fireflies.flashlights.words import TILES, counted_tiles
from tests.flashlights.script import NAMES


@pytest.mark.parametrize(
    ("tile", "forms", "one", "two"),
    [
        ("tree", "tree, a tree, the tree, trees", "1 tree", "2 trees"),
        ("bat", "bat, a bat, the bat, bats", "1 bat", "2 bats"),
        ("raccoon", "raccoon, a raccoon, the raccoon, raccoons", "1 raccoon", "2 raccoons"),
        ("opossum", "opossum, an opossum, the opossum, opossums", "1 opossum", "2 opossums"),
    ],
)
def test_each_woods_tile_is_named_and_counted(tile, forms, one, two):
    word = TILES[Tile(tile)]
    assert f"{word}, {word:a}, {word:the}, {word:many}" == forms
    assert word.key == f"flashlights.tile.{tile}"  # by which a catalogue translates it
    assert [str(counted_tiles(Tile(tile), count)) for count in (1, 2)] == [one, two]


@pytest.mark.parametrize(
    ("event", "told"),
    [
        (Shown(0, 1, Tile.PLAYER), "Ann turns a tile of Bob: found."),
        (Shown(2, 0, Tile.OPOSSUM), "Cy turns a tile of Ann: an opossum."),
        (Hid(1, 1, None), "Bob hides among 1 tile."),
        (Hid(1, 1, 0), "Bob hides in slot 0 among 1 tile."),
    ],
)
def test_a_sentence_agrees_with_its_tile_and_its_count(event, told):
    assert event.sentence(NAMES) == told
