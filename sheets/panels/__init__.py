"""What a character looks like on screen."""
