"""Pictures: reading them safely, keeping them, and who may fetch which."""
