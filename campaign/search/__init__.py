"""One search across the cast, gear, notes, the rules and the log, as far as a seat may see."""
