"""A replay's link, packed as its page packs one."""

import base64
import json
import zlib


def packed(**changes):
    game = {"game": "hive", "options": {}, "players": ["Ada", None], "actions": [], "ending": None}
    return encoded(json.dumps(game | changes))


def encoded(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
