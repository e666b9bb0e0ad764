"""What characters are to each other: Hx, its go-round, and highlights."""
