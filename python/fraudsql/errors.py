"""The one error that users are meant to see."""


class InputError(Exception):
    """Bad input. The message names the cause and the way out, and the command exits 2."""
