"""Serve both games to browsers."""

import argparse
from pathlib import Path

try:
    import uvicorn

    from examples.web.app import create_app
except ModuleNotFoundError as missing:
    raise SystemExit(f"{missing}: run pip install . fastapi uvicorn") from None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--logs", type=Path, default=Path("web-logs"), help="the matches' folder; %(default)s"
    )
    flags = parser.parse_args()
    if not 0 <= flags.port <= 65535:
        parser.error(f"a port is from 0 to 65535, not {flags.port}")
    try:
        app = create_app(flags.logs)
    except OSError as error:
        parser.error(f"cannot keep logs in {flags.logs}: {error.strerror}")
    # An access log would hold every seat's link.
    uvicorn.run(app, host=flags.host, port=flags.port, access_log=False)


main()
