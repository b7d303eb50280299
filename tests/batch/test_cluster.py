"""How Ray is called. No Ray is started here."""

import os
from unittest.mock import Mock, patch

import pytest

from claimsift.batch import cluster


@pytest.mark.parametrize("address", [None, "local", "auto"])
def test_a_local_ray_never_has_a_dashboard(address):
    guarded = []
    with patch.dict(os.environ, RAY_ADDRESS="local", **cluster.LOOPBACK_ONLY):
        from ray._private.node import Node

        def init(address, **options):
            patched = isinstance(Node.start_api_server, Mock)
            guarded.append((address, options.get("include_dashboard"), patched))

        with patch("ray.init", init), patch("ray.shutdown"), cluster.connected(address, 1):
            assert guarded == [("local", False, True)]
