"""What /setup has chosen for a server."""

from pydantic import Field

from bot.rules.model.house_rules import HouseRules


class Settings(HouseRules):
    gms: list[int] = Field(default_factory=list)
    gm_role: int | None = None
    standing_threads: dict[int, int] = Field(default_factory=dict)
    """Each channel's thread for results outside scenes."""

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(**self.model_dump(include=set(HouseRules.model_fields)))
