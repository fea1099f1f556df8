"""The site as `scorekeeper serve` runs it."""

import os

from django.core.wsgi import get_wsgi_application

from scorekeeper.hosting.stack import build_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")

application = build_application(get_wsgi_application())
