"""Where release 0.1.0 had these names, and where its migrations look for them."""

from scorekeeper.common.addresses import View, new_secret, on_loopback, reachable_url, secret_page

__all__ = ["View", "new_secret", "on_loopback", "reachable_url", "secret_page"]
