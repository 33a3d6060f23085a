"""A worker of the correspondence example that stops where a test wants it to.

It reads a play, loads the match and says "ready". Then it is told "go", or the statement after
which to say "stopped" and wait to be killed.
"""

import json
import sys
from dataclasses import asdict

from examples.correspondence import Database, Host


def main():
    execute, stop_after = Database.execute, None

    def stopping(db, sql, *values):
        nonlocal stop_after
        if sql == "BEGIN":
            print('"ready"', flush=True)
            stop_after = json.loads(input())
        cursor = execute(db, sql, *values)
        if stop_after and sql.startswith(stop_after):
            print('"stopped"', flush=True)
            input()
        return cursor

    Database.execute = stopping
    while line := sys.stdin.readline():
        print(json.dumps(asdict(Host(sys.argv[1]).play(*json.loads(line)))), flush=True)


if __name__ == "__main__":
    main()
