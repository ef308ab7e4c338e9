"""Campaign time, counted in hours. Every month has thirty days."""

from bot.text.names import series

DAY = 24
MONTH = 30 * DAY


def span(hours: int) -> str:
    """As in "2 months and 3 days"."""
    months, rest = divmod(hours, MONTH)
    counts = zip((months, *divmod(rest, DAY)), ("month", "day", "hour"), strict=True)
    return series([f"{n} {unit}{'' if n == 1 else 's'}" for n, unit in counts if n]) or "no time"


def date(hours: int, minutes: int = 0) -> str:
    months, rest = divmod(hours, MONTH)
    return f"month {months + 1}, day {rest // DAY + 1}, hour {rest % DAY}" + (
        f", minute {minutes}" if minutes else ""
    )
