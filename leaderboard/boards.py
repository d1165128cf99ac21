"""The names under which boards are stored."""


def fastest(variant: str, deal: int) -> str:
    return f"fastest/{variant}/{deal}"
