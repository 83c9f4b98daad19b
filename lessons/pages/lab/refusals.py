from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError

from lessons.classes.table_messages import explain_error
from lessons.tables.errors import TableError


@contextmanager
def refusals_into(problems: list[str]) -> Iterator[None]:
    """Collects the lab's reasons for not doing something, as sentences for the page."""
    try:
        yield
    except ValidationError as error:
        problems += error.messages
    except TableError as error:
        problems.append(explain_error(error))
