"""Puzzles in three dimensions.

A `solid` is a board of cubes, with a set of `pieces`. It is written in our `notation` or as a
`burrtools` file, and pictured by its `projection`. It shares the search with flat boards.
"""
