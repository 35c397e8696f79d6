"""The ways in which a job can end without an answer."""


class InputError(ValueError):
    """The input is malformed, ambiguous or past a limit. The message is the command's."""


class OutOfTime(TimeoutError):
    """The time limit ran out. This says nothing of whether there is a tour."""
