"""What the terminal says once the server answers."""

from pathlib import Path

from server.addresses import Addresses


def banner(addresses: Addresses, data_dir: Path) -> str:
    lines = [
        f"Fricelle is running at {addresses.local_url}",
        "",
        *_who_can_join(addresses),
        "",
        f"Games are kept in {data_dir}. Ctrl-C stops the server.",
    ]
    return "\n".join(lines)


def _who_can_join(addresses: Addresses) -> list[str]:
    if addresses.public_url:
        return [f"Point your tunnel or proxy there. Everyone plays at {addresses.public_url}"]
    if addresses.loopback_only:
        return [
            "Nobody else can open that link: it works on this computer only. Start again with",
            "  --host 0.0.0.0     to race friends on the same network, or",
            "  --public-url URL   to race them through a tunnel or a proxy.",
        ]
    if network_url := addresses.network_url:
        return [f"Friends on the same network can open {network_url}"]
    return [
        "This computer's network address is not known, so invitations will carry the address",
        "in your browser. Open one that friends can reach, or name it with --public-url.",
    ]
