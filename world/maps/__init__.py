"""Maps: their actions and panels, and the strokes that are kept beside the snapshot."""
