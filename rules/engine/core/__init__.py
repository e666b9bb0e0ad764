"""What every mechanism builds on: profiles, tracks, effects, questions and prompts."""
