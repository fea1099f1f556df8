from django_tasks_db.models import DBTaskResult

from scorekeeper.common.tasks import Queued


def work_off():
    """Do what the server's worker would, in the test's own transaction."""
    while row := DBTaskResult.objects.first():
        Queued(row, here=True).finish()
