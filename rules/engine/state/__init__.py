"""The pieces that a campaign is made of, and the table on which an action changes them."""
