"""How a campaign is kept: in Postgres, and as snapshots in memory."""
