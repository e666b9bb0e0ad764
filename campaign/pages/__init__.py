"""The Journal: titled pages, the notes that came before them, and the links between texts."""
