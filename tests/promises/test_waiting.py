"""A table that release 1.2.0 stored while it waited is joined and started."""

import json
from pathlib import Path

from tests.web.serving import caller, serving

STORED = json.loads((Path(__file__).parent / "waiting/table.json").read_bytes())


def test_a_table_that_waited_starts_with_all_that_it_was_given(tmp_path):
    for name, text in STORED["files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    with serving(tmp_path, pace=3600) as client:
        view = caller(client, STORED["awaited"]).join(nonce="second")["view"]
    assert STORED["view"].items() < view.items()
    assert (view["waiting"], view["nonces"]) == ([], ["first", "second", ""])
    assert {"seconds": 300, "increment": 3, "refunds": True}.items() < view["clock"].items()
