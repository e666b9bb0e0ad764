"""What every measure runs on: servers, campaigns, seats and their open pages."""
