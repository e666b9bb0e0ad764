from django.conf import settings

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from webhooks import status


@panel("discord", "dashboard/discord.html")
def discord(view: View) -> Context:
    return {**discord_stopped(view), "switches": status.SWITCHES}


@panel("discord-stopped", "dashboard/discord-stopped.html")
def discord_stopped(view: View) -> Context:
    now = status.of(view.campaign)
    trouble = status.EXPLAINED.get(now.trouble, "")
    return {"offered": bool(settings.SITCH_DISCORD_URL), "status": now, "trouble": trouble}
