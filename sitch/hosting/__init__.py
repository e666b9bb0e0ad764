"""Running Sitch on a machine: its data, its database and its address."""
