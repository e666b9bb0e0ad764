"""What a person has been given, which only the MC sees."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from rules.engine.belongings import goods
from rules.engine.state.pieces import Item, Threat


@panel("holdings", "world/holdings.html")
def holdings(view: View, threat_id: str) -> Context:
    person = view.table.get(Threat, threat_id)
    counters = goods.counters(view.rules)
    givable = {each.key for each in goods.of(view.table, person)}
    rows = []
    for item in view.table.of(Item, person.id):
        is_purse = item.group in counters
        key = item.group if is_purse else item.id
        name = f"{item.number} {item.name.lower()}" if is_purse else item.name
        rows.append((item, name, key if key in givable else ""))
    return {"person": person, "rows": rows}
