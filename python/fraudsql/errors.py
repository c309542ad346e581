"""The errors that users are meant to see."""

import re

NO_ROOM = "No space left on device|Disk quota exceeded|File too large|max_temp_directory_size"


class InputError(Exception):
    """Bad input. The message names the cause and the way out, and the command exits 2."""


class BuildError(Exception):
    """A build failed for a reason other than its input. The message is the engine's or dbt's."""


def explained(message: str) -> str:
    """An engine's message or, where the machine ran short, what to do about it."""
    from fraudsql.cards import masked  # Late, so that `import fraudsql` needs no Jinja.

    if re.search(NO_ROOM, message):
        return "the disk is full. Free some space and try again. The saved models are as they were."
    if "Out of Memory" in message:
        return (
            "the memory limit is too low for this table. Raise FRAUDSQL_MEMORY_LIMIT, such as to"
            " 8GB. The saved models are as they were."
        )
    return "\n".join(masked(line.strip())[:300] for line in message.splitlines()[:4])
