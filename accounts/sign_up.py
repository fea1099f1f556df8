from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.account.views import SignupView
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest

from scorekeeper.common.once import mark


class SignUp(SignupView):  # type: ignore[misc]
    """Sent twice, the form logs in to the account that it made: the first reply is never seen."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        self.sent_before = bool(mark(request, ["sent"], among=["sent"]))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The address was taken while the password was being hashed.
            self.sent_before = True
            form.add_error("email", get_adapter().validation_error("email_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        if self.sent_before and form.has_error("email", "email_taken"):
            given = {"email": form["email"].data, "password": form["password1"].data}
            with suppress(ValidationError):
                if user := get_adapter().authenticate(self.request, **given):
                    return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)
