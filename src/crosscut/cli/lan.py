"""Finding the address at which phones can reach this machine, without sending anything."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale", "hyper-v")


def addresses() -> list[str]:
    """The likeliest first: a real adapter on a home network."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return [address for _, _, address in sorted(found)]
