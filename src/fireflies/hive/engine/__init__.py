"""The data structures that make Hive fast. They hold no rule of play, and are all private.

| file | holds |
| --- | --- |
| `grid` | Sets of cells as integers. No other file knows how the bits are laid out. |
| `hashing` | The hash of a position, updated move by move. |
| `layout` | Where every piece is. |
| `history` | The earlier positions of a game, indexed by hash. |
| `movelist` | The lazy list of legal moves, and the proof that a listed move carries. |
"""
