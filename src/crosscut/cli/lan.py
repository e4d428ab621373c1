"""Finding the address at which phones can reach this machine, without sending anything."""

import re
from ipaddress import ip_address

import ifaddr

# Linux and macOS give an adapter's short name, and Windows its description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|vmnet|vbox|u?tun|tap|wg|zt)"
    r"|virtual|vmware|hyper-v|parallels|loopback|bluetooth|vpn|tunnel|tailscale|wireguard|zerotier|hamachi",
    re.IGNORECASE,
)


def addresses(version: int = 4) -> list[str]:
    """As a URL writes them, with the likeliest first: a real adapter on a home network."""
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                written = f"[{address}]" if version == 6 else str(address)
                found.append((bool(_VIRTUAL.search(adapter.nice_name)), not written.startswith("192.168."), written))
    return [address for _, _, address in sorted(found)]
