"""This computer's addresses on the home network, found without contacting any host."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def lan_addresses() -> list[str]:
    """Return the IPv4 addresses, the one that a phone most likely reaches first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str):
                continue
            address = IPv4Address(ip.ip)
            if not address.is_loopback and not address.is_link_local:
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append(
                    (virtual, not ip.ip.startswith("192.168."), not address.is_private, ip.ip)
                )
    return [address for *_, address in sorted(found)]
