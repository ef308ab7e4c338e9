"""What /setup and /campaign have chosen for a campaign."""

from pydantic import Field

from bot.rules.model.house_rules import HouseRules


class Settings(HouseRules):
    name: str = ""
    """Empty for a first campaign that nobody has named."""
    archived: bool = False
    gms: list[int] = Field(default_factory=list)
    gm_role: int | None = None
    standing_threads: dict[int, int] = Field(default_factory=dict)
    """Each channel's thread for results outside scenes."""

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**self.model_dump(include=set(HouseRules.model_fields)))
