"""A view of Flashlights & Fireflies as SVG."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from fireflies.core.phrases import phrase
from fireflies.core.words import Words
from fireflies.flashlights import (
    MOSQUITO,
    Aim,
    Discard,
    FlashlightsAction,
    FlashlightsStep,
    FlashlightsView,
    Hide,
    Reveal,
    Seek,
    SeenPlayer,
    Shine,
    Slot,
    Tile,
)
from fireflies.flashlights.actions import write
from fireflies.flashlights.words import PHASES, TILES, token_words
from fireflies.render.art import definitions, drawing
from fireflies.render.flashlights.text import status, supply
from fireflies.render.markup import (
    FAINT,
    GLOW,
    ICE,
    INK,
    LINE,
    MARGIN,
    NIGHT,
    PANEL,
    PAPER,
    WIDTH,
    SvgOptions,
    button,
    caption,
    click_to_play,
    document,
    label,
    tag,
    tooltip,
    translate,
    width_in_ems,
)

_CAPTION_HEIGHT, _PANEL_GAP = 62, 8
_LEFT, _RIGHT = 20, WIDTH - 20
_TILE_WIDTH, _TILE_HEIGHT, _TILE_GAP, _TILES_PER_LINE = 54, 66, 6, 8
_TRACK_WIDTH = 150
_MAX_STEP_DOTS = 10  # a longer track is drawn without a dot for each step

_HINTS = {
    FlashlightsStep.HIDE_CHOOSE: phrase(
        "Pick a slot to hide in. Your woods tiles fill the others."
    ),
    FlashlightsStep.CATCH_DISCARD: phrase("Your flashlight is too full: pick a token to let go."),
    FlashlightsStep.SHINE_AIM: phrase("Aim any of your tokens at other players, then shine."),
    FlashlightsStep.SHINE_PICK: phrase("Pick whom to look for next."),
    FlashlightsStep.SHINE_REVEAL: phrase("Pick a tile to turn."),
}
# Each pair of colours is for a tile's icon when it is face up, and when it is face down.
_TILE_COLOURS = {
    Tile.TREE: ("#2c7a3f", "#7cc98a"),
    Tile.PLAYER: ("#1c5fb0", GLOW),
}
_PEST_COLOURS = ("#8c2f4e", "#f2a0b8")
_BACK_COLOUR = "#2b4a63"


def draw(
    view: FlashlightsView,
    names: Sequence[str],
    options: SvgOptions,
    words: Words,
    *,
    numbered: bool = True,
) -> str:
    """The whole picture: a panel for each player, whose slots may be `numbered`."""
    actions = view.legal_actions if options.moves else ()
    headline = status(view, names, words)
    parts = caption(headline, words.say(_HINTS[view.step]) if actions else supply(view, words))
    top = _CAPTION_HEIGHT
    for seat, player in enumerate(view.players):
        panel = _PlayerPanel(view, names, actions, seat, player, numbered, words)
        parts += [f'<g transform="{translate(0, top)}" data-seat="{seat}">', *panel.parts(), "</g>"]
        top += panel.height + _PANEL_GAP
    parts += _phase_bar(view, top + 17, words)
    title = f"Flashlights & Fireflies: {headline}"
    return document(title, WIDTH, top + 32, definitions(parts) + parts, interactive=bool(actions))


def _phase_bar(view: FlashlightsView, y: int, words: Words) -> Iterator[str]:
    """The round, and its phases with the present one underlined."""
    yield label(words.t("Round {round}", round=view.round), MARGIN + 4, y, 14, bold=True)
    titles = {phase: words.say(term) for phase, term in PHASES.items()}
    spacing = max(66, round(16 * max(map(width_in_ems, titles.values()))))
    for index, (phase, title) in enumerate(titles.items()):
        x, current = WIDTH - 19 - spacing // 2 - spacing * (3 - index), view.step.startswith(phase)
        colour = GLOW if current else FAINT
        yield label(title, x, y, 14, colour, anchor="middle", bold=current)
        if current:
            yield tag("rect", x=x - 20, y=y + 5, width=40, height=2, fill=GLOW)


@frozen
class _PlayerPanel:
    """One player's part of the picture: name and track, row of tiles, tokens and buttons.

    Attributes:
        view: What is drawn.
        names: What each seat is called.
        actions: The viewer's actions that are to be clickable.
        seat: Whose panel it is.
        player: What the viewer sees of that seat.
        numbered: Whether the slots of the row have numbers.
        words: The language of its captions.
    """

    view: FlashlightsView
    names: Sequence[str]
    actions: Sequence[FlashlightsAction]
    seat: int
    player: SeenPlayer
    numbered: bool
    words: Words

    @property
    def height(self) -> int:
        lines = self.player.tiles // _TILES_PER_LINE + 1  # with room for their own tile
        return 90 + lines * (_TILE_HEIGHT + _TILE_GAP)

    @property
    def _own_actions(self) -> Sequence[FlashlightsAction]:
        return self.actions if self.seat == self.view.seat else ()

    @property
    def _highlighted(self) -> bool:
        """Whether this player has won, is sneaking, or has the turn."""
        if self.view.result:
            return self.seat in self.view.result.winners
        if self.view.step is FlashlightsStep.SNEAK:
            return not self.player.frozen
        return self.seat == self.view.turn

    def parts(self) -> Iterator[str]:
        """The panel's elements, with the origin at its top left."""
        highlighted = self._highlighted
        size = {"width": WIDTH - 16, "height": self.height, "rx": 10}
        yield tag("rect", x=8, **size, fill=PANEL, stroke=GLOW if highlighted else None)
        name = self.names[self.seat]
        if self.seat == self.view.seat:
            name = self.words.t("{name} (you)", name=name)
        yield label(
            name, _LEFT, 25, 16, bold=highlighted, max_width=_RIGHT - _LEFT - _TRACK_WIDTH - 30
        )
        yield self._track()
        for index, tile in enumerate(self._tiles()):
            line, column = divmod(index, _TILES_PER_LINE)
            x, y = column * (_TILE_WIDTH + _TILE_GAP), line * (_TILE_HEIGHT + _TILE_GAP)
            yield tag("g", tile, transform=translate(_LEFT + x, 38 + y))
        y = self.height - 27
        yield from self._flashlight(y)
        yield from self._beams(y)
        yield from self._corner(y)

    def _track(self) -> str:
        """The way home, with the player's pawn on it."""
        steps, position = self.view.options.track, self.player.position
        dots = range(steps) if steps <= _MAX_STEP_DOTS else (0,)
        pawn = _TRACK_WIDTH * position / steps
        tip = self.words.tn(
            "{position} of {count} step to home",
            "{position} of {count} steps to home",
            steps,
            position=position,
        )
        return tag(
            "g",
            tooltip(tip),
            tag("path", d=f"M0 0H{_TRACK_WIDTH - 12}", stroke=LINE, stroke_width=2),
            *(tag("circle", cx=_TRACK_WIDTH * dot / steps, r=4, fill=LINE) for dot in dots),
            drawing("home", _TRACK_WIDTH, -1, GLOW if position == steps else FAINT, 0.7),
            tag("circle", cx=pawn, r=12, fill=PAPER) if position < steps else "",
            drawing("player", pawn, 0, INK, 0.52) if position < steps else "",
            transform=translate(_RIGHT - 12 - _TRACK_WIDTH, 20),
        )

    def _tiles(self) -> list[str]:
        """The slots to hide in, or the tiles in hand, or the row that has been laid."""
        player = self.player
        if slots := [action for action in self._own_actions if isinstance(action, Hide)]:
            return [_hiding_place(action, self.words) for action in slots]
        if not player.row:
            held = player.woods or [None] * player.tiles
            return [_tile(self.words, Slot(tile, False), None) for tile in held]
        turnable = self.actions if self.seat == self.view.target else ()
        return [
            _tile(self.words, slot, number if self.numbered else None, Reveal(number) in turnable)
            for number, slot in enumerate(player.row)
        ]

    def _flashlight(self, y: int) -> Iterator[str]:
        """The flashlight, with the player's tokens in its light."""
        tokens = self.player.flashlight
        if tokens:
            beam = f"M{_LEFT + 34} {y - 9}l22-10H{_LEFT + 30 + 38 * len(tokens)}"
            yield tag("path", d=f"{beam}a19 19 0 0 1 0 38H{_LEFT + 56}l-22-10z", fill="#4d5a45")
        yield drawing("flashlight", _LEFT + 18, y, PAPER if tokens else LINE)
        for index, token in enumerate(tokens):
            discard = Discard(token) in self._own_actions
            what = token_words(token)
            yield tag(
                "g",
                tooltip(self.words.say(phrase("Let {token} go", token=what) if discard else what)),
                _token(token),
                _discard_ring() if discard else "",
                transform=translate(_LEFT + 66 + 38 * index, y),
                **(click_to_play(write(Discard(token))) if discard else {}),
            )

    def _beams(self, y: int) -> Iterator[str]:
        """The tokens aimed at this player. Those of earlier turns are spent, and drawn hollow."""
        beams = [beam for beam in self.view.beams if beam.at == self.seat]
        for index, beam in enumerate(beams):
            fill, ink = (GLOW, INK) if beam.by == self.view.turn else (NIGHT, FAINT)
            token, name = token_words(beam.token), self.names[beam.by]
            yield tag(
                "g",
                tooltip(self.words.t("{token}, aimed by {name}", token=token, name=name)),
                tag("circle", r=10, fill=fill, stroke=ink),
                label(str(beam.token), 0, 4.5, 13, ink, anchor="middle", bold=True),
                transform=translate(206 + index * min(22, 80 / len(beams)), y - 7),
                data_mark="aimed",
            )
        if beams:
            yield label(self.words.t("aimed here"), 196, y + 17, 12, FAINT)

    def _corner(self, y: int) -> Iterator[str]:
        """The bottom right: buttons for actions on this player, or else the player's state."""
        view, seat, top, name = self.view, self.seat, y - 19, self.names[self.seat]
        words = self.words
        aims = [action for action in self.actions if isinstance(action, Aim) and action.at == seat]
        for index, aim in enumerate(aims):
            x = _RIGHT + 4 - 72 * (len(aims) - index)
            tip = words.t("Aim {token} at {name}", token=token_words(aim.token), name=name)
            yield button(words.t("Aim {number}", number=aim.token), x, top, 68, write(aim), tip)
        drawn = dict(zip(view.contenders, view.drawn, strict=False))
        if Seek(seat) in self.actions:
            tip = words.t("Look for {name}", name=name)
            yield button(words.t("Look here"), _RIGHT - 120, top, 120, write(Seek(seat)), tip)
        elif Shine() in self._own_actions:
            aimed = any(beam.by == seat for beam in view.beams)
            text = words.t("Shine") if aimed else words.t("Save for later")
            yield button(text, _RIGHT - 140, top, 140, write(Shine()))
        elif seat in drawn:
            yield label(words.t("drew"), _RIGHT - 42, y + 5, 14, FAINT, anchor="end")
            token = drawn[seat]
            tip = words.say(token_words(token))
            yield tag("g", tooltip(tip), _token(token), transform=translate(_RIGHT - 17, y))
        elif self.player.frozen:
            text = words.t("Frozen")
            yield drawing("frost", _RIGHT - 12 - round(18 * width_in_ems(text)), y, ICE, 0.7)
            yield label(text, _RIGHT, y + 5, 15, ICE, anchor="end", bold=True)
        elif any(isinstance(action, Hide) for action in self._own_actions):
            woods = self.player.woods or ()
            for index, tile in enumerate(reversed(woods)):
                x = _RIGHT - 14 - index * min(30, 280 // len(woods))
                colour = _icon_colour(tile, face_up=False)
                tip = words.say(TILES[tile])
                yield tag("g", tooltip(tip), drawing(tile, x, y, colour, 0.75))


def _icon_colour(tile: Tile, face_up: bool) -> str:
    up, down = _TILE_COLOURS.get(tile, _PEST_COLOURS)
    return up if face_up else down


def _card(fill: str, stroke: str, width: float = 1.5, dashes: str | None = None) -> str:
    outline = {"stroke": stroke, "stroke_width": width, "stroke_dasharray": dashes}
    return tag("rect", width=_TILE_WIDTH, height=_TILE_HEIGHT, rx=7, fill=fill, **outline)


def _tile(words: Words, slot: Slot, number: int | None, turnable: bool = False) -> str:
    """A tile in a numbered slot of a row, or with no number, as in a hand.

    One that is face up is light. One that is face down is dark, even if the viewer knows it.
    """
    middle, tile = _TILE_WIDTH / 2, slot.tile
    ink = INK if slot.face_up else FAINT
    if tile is None:
        shapes = _card(_BACK_COLOUR, GLOW, 3) if turnable else _card(_BACK_COLOUR, LINE)
        shapes += drawing("moon", middle, 32, GLOW if turnable else "#6f93b0")
        word = words.t("turn") if turnable else ""
    else:
        shapes = _card(PAPER, PAPER) if slot.face_up else _card(NIGHT, LINE)
        shapes += drawing(tile, middle, 31, _icon_colour(tile, slot.face_up))
        own = phrase("found!") if slot.face_up else phrase("hiding")
        word = words.say(own if tile is Tile.PLAYER else TILES[tile])
    if word:
        shapes += _tile_label(word, GLOW if turnable else ink)
    what = TILES[tile] if tile else phrase("a tile")
    side = phrase("{tile}, face up") if slot.face_up else phrase("{tile}, face down")
    tip = words.say(side.filled(tile=what))
    if number is None:
        return tooltip(tip) + shapes
    if turnable:
        tip = words.t("Turn slot {slot}", slot=number)
    else:
        tip = words.t("Slot {slot}: {tile}", slot=number, tile=tip)
    return tag(
        "g",
        tooltip(tip),
        shapes,
        label(str(number), 5, 13, 10, ink),
        data_slot=number,
        **(click_to_play(write(Reveal(number))) if turnable else {}),
    )


def _tile_label(word: str, colour: str) -> str:
    return label(word, _TILE_WIDTH / 2, 61, 11, colour, anchor="middle", max_width=_TILE_WIDTH - 2)


def _hiding_place(action: Hide, words: Words) -> str:
    return tag(
        "g",
        tooltip(words.t("Hide in slot {slot}", slot=action.slot)),
        _card(NIGHT, GLOW, 2, "5 4"),
        drawing("player", _TILE_WIDTH / 2, 31, LINE),
        _tile_label(words.t("hide"), GLOW),
        label(str(action.slot), 5, 13, 10, FAINT),
        data_slot=action.slot,
        **click_to_play(write(action)),
    )


def _token(token: int) -> str:
    if token == MOSQUITO:
        return tag("circle", r=16, fill=FAINT) + drawing("mosquito", 0, 0, INK, 0.72)
    return (
        tag("circle", r=16, fill=GLOW)
        + drawing("firefly", -6, 0, INK, 0.5)
        + label(str(token), 7, 5.5, 16, INK, anchor="middle", bold=True)
    )


def _discard_ring() -> str:
    return tag("circle", r=19, fill="none", stroke=PAPER, stroke_dasharray="4 3")
