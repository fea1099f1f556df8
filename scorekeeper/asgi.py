"""The site as `scorekeeper serve` runs it."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
django = get_wsgi_application()

# The stack imports models, which needs Django to be set up.
from scorekeeper.hosting import in_use  # noqa: E402
from scorekeeper.hosting.stack import build_application  # noqa: E402

in_use.begin_serving()
application = build_application(django)
