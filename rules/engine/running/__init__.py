"""What the MC keeps and runs: game sessions, people, threats, letters and maps."""
