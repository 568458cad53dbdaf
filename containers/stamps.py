"""A container's stamp, which changes with its own revision and with each tournament's."""

from functools import cache
from zlib import crc32

from django.db import connection

from containers.models import Container
from tournaments.event.event import has_run_out, stamp_at


def current_stamp(model: type[Container], slug: str) -> str | None:
    """None if there is none of that slug, or it is deleted. One query, as for a tournament."""
    with connection.cursor() as cursor:
        cursor.execute(_query(model), [slug])
        rows = cursor.fetchall()
    if not rows:
        return None
    epoch, revision = rows[0][:2]
    # Stamps are ordered by the sum, which rises only while the tournaments stay the same.
    series = crc32(repr(sorted((*row[2:4], has_run_out(row[5])) for row in rows)).encode())
    return stamp_at(f"{epoch}{series:x}", revision + sum(row[4] or 0 for row in rows))


@cache
def _query(model: type[Container]) -> str:
    columns = "id", "epoch", "revision", "timer_ends_at"
    theirs = (f"{model.TOURNAMENTS}__{column}" for column in columns)
    rows = model._default_manager.filter(slug="slug", deleted_at=None)
    return rows.values_list("epoch", "revision", *theirs).query.sql_with_params()[0]
