"""Drawing a campaign for one seat: views, panels, and what redraws them."""
