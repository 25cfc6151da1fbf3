# FORWARD
"""Errors that the public Python names share."""


class NotUsable(ValueError, TypeError, AttributeError):  # noqa: N818 (it reads as what it means)
    """An argument of the wrong kind.

    The public names promise ValueError. Released versions raised the other two, and programs
    may be catching those.
    """
