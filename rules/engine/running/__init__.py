"""The MC's side: game sessions and threats."""
