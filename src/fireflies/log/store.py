"""FORWARD"""

from fireflies.log.storage.logfile import SECRET_SUFFIX as SECRET_SUFFIX
from fireflies.log.storage.logfile import LogFile as LogFile
from fireflies.log.storage.logfile import read_secrets as kept_dice
