"""FORWARD"""

from fireflies.log.storage.reader import ParsedLog as Scan
from fireflies.log.storage.reader import looks_like_a_log as looks_like_a_log
from fireflies.log.storage.reader import parse_log as scan
