"""The Solver window and its views. The search itself is in `solver`."""
