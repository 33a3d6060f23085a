"""FORWARD"""

from fireflies.core.compat import folded as folded
from fireflies.core.compat import has_secrets as has_secrets
from fireflies.core.compat import key_of as key_of
from fireflies.core.compat import routes_of as routes_of
from fireflies.core.compat import tells_hops as tells_hops
from fireflies.core.compat import title_of as title_of
from fireflies.core.compat import transition_of as transition_of
from fireflies.core.compat import transition_of_action as transition_of_action
