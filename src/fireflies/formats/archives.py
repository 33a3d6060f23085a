"""FORWARD"""

from fireflies.formats.sources import is_zip as is_zip
