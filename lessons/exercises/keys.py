from typing import Annotated

from msgspec import Meta

from lessons.clustering.titles import gettext_noop

Key = Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40, title=gettext_noop("Short name"))]
Worth = Annotated[float, Meta(ge=0, le=100, title=gettext_noop("Points"))]
