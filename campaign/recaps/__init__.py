"""Recaps: what each game session's events tell, with what people wrote of it.

Everything takes a `View`, and gives only what its seat may see. `view.for_the_group` is the view
of a table screen, whoever asks. With no seat at hand, use `sessions.group_view(snapshot)`.

    from campaign.recaps import markdown, sessions

    for each in sessions.listed(view):     # oldest first
        each.number, each.title, each.heading, each.began, each.ended
        markdown.recap(view, each.number)                  # for this seat; secrets are marked
        markdown.recap(view.for_the_group, each.number)    # safe for players

`markdown.recap` also takes `level` (of its heading), `numbers=False` (to leave them out), and
`link`, a function from a character or threat to the Markdown for its name. `story.of` gives the
same recap as data. What the MC wrote is a `Recap` piece: see rules/engine/running/recaps.py.
"""
