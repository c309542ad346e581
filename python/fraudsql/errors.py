"""The errors that users are meant to see."""


class InputError(Exception):
    """Bad input. The message names the cause and the way out, and the command exits 2."""


class BuildError(Exception):
    """A build failed for a reason other than its input. The message is the engine's or dbt's."""
