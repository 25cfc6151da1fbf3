"""What the game, the Solver and the Demo share on the screen."""
