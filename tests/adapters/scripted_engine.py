"""An engine that does as it is told: `scripted_engine.py FOLDER [--HABIT=VALUE]... REPLY...`.

Each `bestmove` takes the next reply, which is a text or one of the words below. It notes the
commands, and the id of each process, in the folder. These are the habits:

- `refuses`: a pattern for the commands that it answers with `err`;
- `draws`: a pattern for the numbers of plies after which its status is `Draw`;
- `drawn`: what it does with a move from there, `refuses` or `dies`; by default it plays it;
- `remarks`: how many lines it prints before and after each answer, and after each `ok`.
"""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
habits = dict(word[2:].split("=", 1) for word in sys.argv[2:] if word.startswith("--"))
replies = sys.argv[2 + len(habits) :]
remarks = "wQ is in danger; score 12\n" * int(habits.get("remarks", 0))
plies, is_drawn = 0, False
(folder / f"{os.getpid()}.pid").touch()
if replies[0] == "STILLBORN":
    sys.exit("no licence")
print("id scripted\nok", flush=True)
if replies[0] == "DEAF":
    time.sleep(300)
for line in sys.stdin:
    with (folder / "heard").open("a") as heard:
        heard.write(line)
    print(remarks, end="")
    if re.match(habits.get("refuses", "(?!)"), line):
        print("err unknown command")
    elif line.startswith("newgame Base+F"):
        print("err unknown game type")
    elif line.startswith("play") and replies[0] == "DENY":
        print("invalidmove no")
    elif is_drawn and (line.startswith("bestmove") or habits.get("drawn") == "dies"):
        sys.exit(101)
    elif is_drawn and habits.get("drawn") == "refuses":
        print("err the game is over")
    elif line.startswith(("newgame", "play")):
        plies = plies + 1 if line.startswith("play") else max(line.count(";") - 2, 0)
        is_drawn = bool(re.fullmatch(habits.get("draws", ""), str(plies)))
        print(f"Base;{'Draw' if is_drawn else 'InProgress'};White[1]")
    elif line.startswith("bestmove"):
        reply = replies.pop(0)
        if reply == "DIE":
            sys.exit(3)
        if reply == "HANG":
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"])
            (folder / f"{child.pid}.pid").touch()
            time.sleep(300)
        while reply == "BABBLE":
            print("thinking " * 1000)
        sys.stdout.flush()
        sys.stdout.buffer.write(os.fsencode(reply) + b"\r\n")
    print(f"{remarks}ok\n{remarks}", end="", flush=True)
