"""Hit points, and damage that is rolled: the other way for a game to hurt."""
