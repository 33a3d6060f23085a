"""FORWARD"""

from fireflies.log.storage.files import reserved as claimed
from fireflies.log.storage.files import storage_errors as storing
from fireflies.log.storage.files import write_atomically as write_atomically
