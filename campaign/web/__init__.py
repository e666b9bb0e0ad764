"""What any request may meet: limits, refusals, outages and downloads."""
