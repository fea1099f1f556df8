"""The one function that saves rules. The pages and the API both call it."""

from django.utils.translation import gettext as _

from accounts.models import User
from scorekeeper.common.locking import writing
from scorekeeper.rules import values
from scorekeeper.rules.errors import InvalidError
from scorekeeper.rules.table_rules import read_rules_for_any_table

from .models import LONGEST_NAME, SavedRules

MOST_SAVED = 50


def save_rules(*, owner: User, name: object, rules: object) -> SavedRules:
    """Save rules under a name. The same name again replaces them, and their link stays."""
    name = values.text(name, "name", LONGEST_NAME)
    if not name:
        raise InvalidError(_("Give these rules a name, such as “Grandma's way”."), field="name")
    read_rules_for_any_table(rules)
    with writing():
        if owner.saved_rules.exclude(name=name).count() >= MOST_SAVED:
            problem = _("You can keep %(most)d sets of rules. Delete one first.")
            raise InvalidError(problem % {"most": MOST_SAVED}, field="name")
        return owner.saved_rules.update_or_create(name=name, defaults={"rules": rules})[0]
