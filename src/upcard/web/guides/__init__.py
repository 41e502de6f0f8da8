"""What the pages say and show of a game, made from its rules and its measurements."""
