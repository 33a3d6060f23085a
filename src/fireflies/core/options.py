"""FORWARD"""

from fireflies.core.checks import check_flag as check_flag
from fireflies.core.checks import check_number as check_number
