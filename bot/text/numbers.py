"""Numbers as they are written for a reader."""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
